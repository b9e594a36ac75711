package speed;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The arguments of every binder's benchmarks. They are fields, so the JIT cannot fold them. */
@State(Scope.Thread)
public abstract class Inputs {
  static final int EVENTS = 100;

  int first = 3;
  int second = 4;
  String text = "sixteen letters.";
  double[] values = DoubleStream.generate(() -> 0.5).limit(1000).toArray();

  private final String[] keys =
      IntStream.range(0, 1024).mapToObj(index -> "key" + index).toArray(String[]::new);
  private int key;

  final String nextKey() {
    return keys[key++ & 1023];
  }
}
