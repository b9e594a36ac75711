package org.cxxtract.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/**
 * Gives a loaded library a name. The dynamic linker knows a library with no SONAME only by its
 * file's name, which a memory file lacks. An alias is an empty 64-bit library that has the name as
 * its SONAME and depends on the real one.
 */
final class ElfAlias {
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_GNU_STACK = 0x6474e551;
  private static final int READ_WRITE = 6;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int DT_SYMTAB = 6;
  private static final int DT_SONAME = 14;

  private static final int HEADER_SIZE = 64;
  private static final int PROGRAM_HEADERS_FIELD = 32;
  private static final int SECTION_HEADERS_FIELD = 40;
  private static final int COUNTS_FIELD = 56;
  private static final int SEGMENTS = 3;
  private static final int DYNAMIC = HEADER_SIZE + SEGMENTS * 56;
  private static final int SYMBOLS = DYNAMIC + 5 * 16;
  private static final int STRINGS = SYMBOLS + 24;
  private static final int LARGEST_PAGE = 65536;

  private ElfAlias() {}

  static Image of(Image library, Path file) {
    byte[] name = library.fileName().getBytes(UTF_8);
    byte[] path = file.toString().getBytes(UTF_8);
    int size = STRINGS + name.length + path.length + 2;
    ByteBuffer elf = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());

    // The real header says which machine this is. There are no sections.
    elf.put(library.bytes(), 0, HEADER_SIZE);
    elf.putLong(PROGRAM_HEADERS_FIELD, HEADER_SIZE).putLong(SECTION_HEADERS_FIELD, 0);
    elf.putLong(COUNTS_FIELD, 0).putShort(COUNTS_FIELD, (short) SEGMENTS);

    putSegment(elf, PT_LOAD, 0, size, LARGEST_PAGE);
    putSegment(elf, PT_DYNAMIC, DYNAMIC, SYMBOLS - DYNAMIC, Long.BYTES);
    putSegment(elf, PT_GNU_STACK, 0, 0, 0);

    elf.putLong(DT_SONAME).putLong(0).putLong(DT_NEEDED).putLong(name.length + 1L);
    elf.putLong(DT_STRTAB).putLong(STRINGS).putLong(DT_SYMTAB).putLong(SYMBOLS);
    elf.put(STRINGS, name).put(STRINGS + name.length + 1, path);
    return new Image(library.fileName(), elf.array());
  }

  private static void putSegment(ByteBuffer elf, int type, int start, int size, int alignment) {
    elf.putInt(type).putInt(READ_WRITE);
    elf.putLong(start).putLong(start).putLong(start);
    elf.putLong(size).putLong(size).putLong(alignment);
  }
}
