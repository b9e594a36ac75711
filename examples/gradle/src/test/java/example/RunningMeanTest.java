package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import example.stats.RunningMean;
import org.junit.jupiter.api.Test;

class RunningMeanTest {
  @Test
  void averagesInCpp() {
    RunningMean mean = RunningMean.create();
    mean.add(1);
    mean.add(4);
    assertEquals(2.5, mean.mean());
  }
}
