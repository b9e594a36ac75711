package org.cxxtract.internal.platform.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The file of a DLL, read as far as loading it needs. */
final class PeFile {
  private static final int SIGNATURE = 0x4550;
  private static final short X86_64 = (short) 0x8664;
  private static final int SECTION_SIZE = 40;

  // Indexes of data directories.
  private static final int EXPORTS = 0;
  private static final int IMPORTS = 1;
  private static final int DELAYED_IMPORTS = 13;

  /**
   * A DLL that this one needs. Both numbers are places in the file.
   *
   * @param symbols where the list of what it takes from there begins, or 0
   */
  record Import(String library, int place, int symbols, boolean isDelayed) {}

  final List<Import> imports = new ArrayList<>();

  private final ByteBuffer bytes;
  private final int header;

  PeFile(String name, byte[] file) throws IOException {
    bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    try {
      header = bytes.getInt(0x3C);
      if (bytes.getInt(header) != SIGNATURE || bytes.getShort(header + 4) != X86_64) {
        throw new IOException(name + " is not a DLL for x86-64");
      }
      readImports(directory(IMPORTS), 20, 12, 0, false);
      readImports(directory(DELAYED_IMPORTS), 32, 4, 16, true);
    } catch (IndexOutOfBoundsException beyondTheEnd) {
      throw new IOException(name + " is damaged, or is not a DLL", beyondTheEnd);
    }
  }

  /** Names are compared in this form, as the system ignores their case. */
  static String keyOf(String library) {
    return library.toLowerCase(Locale.ROOT);
  }

  /** Returns its bytes, with the DLLs that it needs under other names of no greater length. */
  byte[] withNames(Map<String, String> names) {
    byte[] changed = bytes.array();
    for (Import needed : imports) {
      String name = names.get(keyOf(needed.library));
      if (name != null && !name.equalsIgnoreCase(needed.library)) {
        changed = changed.clone();
        byte[] text = name.concat("\0").getBytes(UTF_8);
        System.arraycopy(text, 0, changed, needed.place, text.length);
      }
    }
    return changed;
  }

  /** Lists what it takes from a DLL by name. */
  List<String> symbolsOf(Import needed) {
    List<String> symbols = new ArrayList<>();
    for (int at = needed.symbols; at != 0 && bytes.getLong(at) != 0; at += Long.BYTES) {
      if (bytes.getLong(at) > 0) {
        symbols.add(textAt(placeOf(bytes.getInt(at)) + Short.BYTES));
      }
    }
    return symbols;
  }

  /** Returns an exported array of characters, or "" if there is none. */
  String exportedText(String symbol) {
    int table = directory(EXPORTS);
    for (int i = 0; table != 0 && i < bytes.getInt(table + 24); i++) {
      if (textAt(follow(follow(table + 32) + i * Integer.BYTES)).equals(symbol)) {
        int index = bytes.getChar(follow(table + 36) + i * Short.BYTES);
        return textAt(follow(follow(table + 28) + index * Integer.BYTES));
      }
    }
    return "";
  }

  private void readImports(int table, int size, int name, int symbols, boolean isDelayed) {
    for (int entry = table; table != 0 && bytes.getInt(entry + name) != 0; entry += size) {
      int place = follow(entry + name);
      imports.add(new Import(textAt(place), place, follow(entry + symbols), isDelayed));
    }
  }

  private int directory(int index) {
    int count = header + 24 + 108;
    return index < bytes.getInt(count) ? follow(count + Integer.BYTES + index * Long.BYTES) : 0;
  }

  /** Returns the place in the file of the address that is stored at another. */
  private int follow(int place) {
    return placeOf(bytes.getInt(place));
  }

  private int placeOf(int address) {
    int section = header + 24 + bytes.getChar(header + 20);
    for (int left = bytes.getChar(header + 6); left > 0; left--, section += SECTION_SIZE) {
      int offset = address - bytes.getInt(section + 12);
      if (offset >= 0 && offset < bytes.getInt(section + 16)) {
        return bytes.getInt(section + 20) + offset;
      }
    }
    return address; // that of the headers, which are not moved
  }

  private String textAt(int place) {
    int end = place;
    while (bytes.get(end) != 0) {
      end++;
    }
    return new String(bytes.array(), place, end - place, UTF_8);
  }
}
