package org.cxxtract.internal.platform.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Processor;

/**
 * Writes a 64-bit ELF library that has no code, and only needs others. That is how to have the
 * dynamic linker load several together, or know one by another name.
 */
final class EmptyLibrary {
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_GNU_STACK = 0x6474e551;
  private static final int READ_WRITE = 6;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int DT_SYMTAB = 6;
  private static final int DT_RELA = 7;
  private static final int DT_RELASZ = 8;
  private static final int DT_RELAENT = 9;
  private static final int DT_STRSZ = 10;
  private static final int DT_SONAME = 14;
  private static final int DT_INIT_ARRAY = 25;
  private static final int DT_INIT_ARRAYSZ = 27;
  private static final int DT_FLAGS_1 = 0x6ffffffb;
  private static final int DF_1_INITFIRST = 0x20;
  private static final byte GLOBAL_FUNCTION = 0x12;
  private static final int ADDRESS_RELOCATION = Processor.IS_AARCH64 ? 257 : 1;

  private static final int HEADER_SIZE = 64;
  private static final int PROGRAM_HEADERS_FIELD = 32;
  private static final int SECTION_HEADERS_FIELD = 40;
  private static final int COUNTS_FIELD = 56;
  private static final int SEGMENTS = 3;
  private static final int SYMBOL_SIZE = 24;
  private static final int RELOCATION_SIZE = 24;
  private static final int TAG_SIZE = 16;
  private static final int MOST_OTHER_TAGS = 11;
  private static final int LARGEST_PAGE = 65536;

  // The parts of the file. The dynamic section comes last.
  private static final int SYMBOLS = HEADER_SIZE + SEGMENTS * 56;
  private static final int RELOCATION = SYMBOLS + 2 * SYMBOL_SIZE;
  private static final int INITIALISERS = RELOCATION + RELOCATION_SIZE;
  private static final int STRINGS = INITIALISERS + Long.BYTES;

  private EmptyLibrary() {}

  /**
   * Returns its bytes.
   *
   * @param model a real library, whose header says which machine this is
   * @param soname its own name, or empty
   * @param initialiser a function of the others to run before all their initialisers, or empty
   */
  static byte[] write(Image model, String soname, List<String> needed, String initialiser) {
    // An empty string comes before the needed names, and another after them.
    List<String> strings = new ArrayList<>(needed);
    strings.addAll(List.of("", soname, initialiser));
    byte[] text = String.join("\0", strings).getBytes(UTF_8);
    int dynamic = (int) Memory.alignUp(STRINGS + 1L + text.length + 1, Long.BYTES);
    int size = dynamic + (needed.size() + MOST_OTHER_TAGS) * TAG_SIZE;
    ByteBuffer elf = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());

    elf.put(model.bytes(), 0, HEADER_SIZE);
    elf.putLong(PROGRAM_HEADERS_FIELD, HEADER_SIZE).putLong(SECTION_HEADERS_FIELD, 0);
    elf.putLong(COUNTS_FIELD, 0).putShort(COUNTS_FIELD, (short) SEGMENTS);
    putSegment(elf, PT_LOAD, 0, size, LARGEST_PAGE);
    putSegment(elf, PT_DYNAMIC, dynamic, size - dynamic, Long.BYTES);
    putSegment(elf, PT_GNU_STACK, 0, 0, 0);

    elf.put(STRINGS + 1, text).position(dynamic);
    elf.putLong(DT_STRTAB).putLong(STRINGS).putLong(DT_STRSZ).putLong(text.length + 2L);
    elf.putLong(DT_SYMTAB).putLong(SYMBOLS);
    int string = 1;
    for (String name : needed) {
      elf.putLong(DT_NEEDED).putLong(string);
      string += name.getBytes(UTF_8).length + 1;
    }
    if (!soname.isEmpty()) {
      elf.putLong(DT_SONAME).putLong(string + 1L);
    }
    if (!initialiser.isEmpty()) {
      putInitialiser(elf, text.length + 1 - initialiser.length());
    }
    return elf.array();
  }

  /** Lists what such a library needs, once it is loaded. */
  static List<String> neededBy(DynamicLinker.Loaded library) {
    List<String> needed = new ArrayList<>();
    for (long name = library.base() + STRINGS + 1;
        Memory.getByte(name) != 0;
        name += Memory.stringLength(name) + 1) {
      needed.add(Memory.text(name));
    }
    return needed;
  }

  private static void putSegment(ByteBuffer elf, int type, int start, int size, int alignment) {
    elf.putInt(type).putInt(READ_WRITE);
    elf.putLong(start).putLong(start).putLong(start);
    elf.putLong(size).putLong(size).putLong(alignment);
  }

  private static void putInitialiser(ByteBuffer elf, int name) {
    elf.putInt(SYMBOLS + SYMBOL_SIZE, name).put(SYMBOLS + SYMBOL_SIZE + 4, GLOBAL_FUNCTION);
    elf.putLong(RELOCATION, INITIALISERS).putLong(RELOCATION + 8, 1L << 32 | ADDRESS_RELOCATION);
    elf.putLong(DT_RELA).putLong(RELOCATION).putLong(DT_RELASZ).putLong(RELOCATION_SIZE);
    elf.putLong(DT_RELAENT).putLong(RELOCATION_SIZE).putLong(DT_FLAGS_1).putLong(DF_1_INITFIRST);
    elf.putLong(DT_INIT_ARRAY).putLong(INITIALISERS).putLong(DT_INIT_ARRAYSZ).putLong(Long.BYTES);
  }
}
