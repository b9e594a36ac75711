package org.cxxtract.internal.platform.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.internal.platform.spi.Image;

/** The order in which the dynamic linker searches 64-bit ELF libraries for a symbol. */
final class SearchOrder {
  private static final int SHT_DYNAMIC = 6;
  private static final int DT_NEEDED = 1;
  private static final int TAG_SIZE = 16;

  private static final int SECTION_HEADERS_FIELD = 40;
  private static final int SECTION_COUNT_FIELD = 60;

  // A section's header.
  private static final int TYPE_FIELD = 4;
  private static final int OFFSET_FIELD = 24;
  private static final int LINK_FIELD = 40;
  private static final int SECTION_HEADER_SIZE = 64;

  private SearchOrder() {}

  /** Sorts a bundle breadth first from its stub library. What is not reached comes last. */
  static List<Image> of(Image stubs, List<Image> bundle) {
    Map<String, Image> rest = new LinkedHashMap<>();
    for (Image library : bundle) {
      rest.put(library.fileName(), library);
    }
    List<Image> order = new ArrayList<>(List.of(stubs));
    for (int next = 0; next < order.size(); next++) {
      for (String name : neededBy(order.get(next))) {
        if (rest.containsKey(name)) {
          order.add(rest.remove(name));
        }
      }
    }
    order.addAll(rest.values());
    return order.subList(1, order.size());
  }

  private static List<String> neededBy(Image library) {
    ByteBuffer elf = ByteBuffer.wrap(library.bytes()).order(ByteOrder.nativeOrder());
    int headers = (int) elf.getLong(SECTION_HEADERS_FIELD);
    List<String> needed = new ArrayList<>();
    for (int section = 0; section < elf.getChar(SECTION_COUNT_FIELD); section++) {
      int header = headers + section * SECTION_HEADER_SIZE;
      if (elf.getInt(header + TYPE_FIELD) == SHT_DYNAMIC) {
        int stringsHeader = headers + elf.getInt(header + LINK_FIELD) * SECTION_HEADER_SIZE;
        long strings = elf.getLong(stringsHeader + OFFSET_FIELD);
        int first = (int) elf.getLong(header + OFFSET_FIELD);
        for (int tag = first; elf.getLong(tag) != 0; tag += TAG_SIZE) {
          if (elf.getLong(tag) == DT_NEEDED) {
            needed.add(textAt(library.bytes(), (int) (strings + elf.getLong(tag + Long.BYTES))));
          }
        }
      }
    }
    return needed;
  }

  private static String textAt(byte[] bytes, int start) {
    int end = start;
    while (bytes[end] != 0) {
      end++;
    }
    return new String(bytes, start, end - start, UTF_8);
  }
}
