package speed;

import java.util.Map;

/** One measurement of a row: each contender's nanoseconds, and what ours are compared with. */
record Round(Map<Contender, Double> times, String baseline, double baselineTime) {
  static Round against(Contender peer, Map<Contender, Double> times) {
    return new Round(times, peer.title, times.get(peer));
  }

  static Round alone(double time, String baseline, double baselineTime) {
    return new Round(Map.of(Contender.CXXTRACT, time), baseline, baselineTime);
  }

  double ratio() {
    return times.get(Contender.CXXTRACT) / baselineTime;
  }
}
