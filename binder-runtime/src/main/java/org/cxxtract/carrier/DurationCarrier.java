package org.cxxtract.carrier;

import java.time.Duration;
import org.cxxtract.internal.standard.Ticks;

/** A {@code std::chrono::duration}. */
public interface DurationCarrier extends TimeCarrier<Duration> {
  @Override
  default Carrier<Duration> fromJava(Duration value) {
    return make(Ticks.of(value, this, value));
  }

  @Override
  default Duration toJava() {
    return Ticks.toDuration(this);
  }
}
