package org.cxxtract.internal.loading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class StubLibraryTest {
  @Test
  void theSearchAgreesWithTheJdks() {
    for (String file : List.of("", "ab", "abab", "aabaabab", "ÿ\0abaÿabab ", "babaaba")) {
      for (String text : List.of("a", "aab", "abab", "ab ")) {
        assertEquals(file.indexOf(text), StubLibrary.indexOf(file.getBytes(ISO_8859_1), text));
      }
    }
  }
}
