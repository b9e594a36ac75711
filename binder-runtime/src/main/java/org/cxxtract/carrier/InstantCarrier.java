package org.cxxtract.carrier;

import java.time.Duration;
import java.time.Instant;
import org.cxxtract.internal.standard.Ticks;

/** A {@code std::chrono::time_point}. Its clock's epoch stands for Java's. */
public interface InstantCarrier extends TimeCarrier<Instant> {
  @Override
  default Carrier<Instant> fromJava(Instant value) {
    return make(Ticks.of(Duration.ofSeconds(value.getEpochSecond(), value.getNano()), this, value));
  }

  @Override
  default Instant toJava() {
    return Instant.EPOCH.plus(Ticks.toDuration(this));
  }
}
