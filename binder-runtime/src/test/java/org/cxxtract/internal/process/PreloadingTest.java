package org.cxxtract.internal.process;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class PreloadingTest {
  @Test
  void namesOnlyClassesThatExist() {
    for (String name : Preloading.CLASSES) {
      assertDoesNotThrow(() -> Preloading.load(name), name);
    }
  }
}
