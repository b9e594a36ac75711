package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import example.tally.Tally;
import org.junit.jupiter.api.Test;

class TallyTest {
  @Test
  void countsInCpp() {
    try (Tally tally = Tally.create()) {
      tally.add("tea");
      tally.add("cake");
      tally.add("tea");
      assertEquals(2, tally.count("tea"));
      assertEquals(0, tally.count("coffee"));
    }
  }
}
