package speed;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import bulk.Globals;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * One MiB through cxxtract, and the plain copies that it is compared with. The heap is touched
 * beforehand, or the rows that make arrays would time page faults.
 */
@Fork(jvmArgsAppend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
@State(Scope.Thread)
public class Bulk {
  private final byte[] bytes = new byte[1 << 20];
  private final MemorySegment memory = Arena.ofAuto().allocate(bytes.length);

  @Benchmark
  public int bulkToPointer() {
    return Globals.lastOfBuffer(bytes, bytes.length);
  }

  @Benchmark
  public int bulkToVector() {
    return Globals.lastOfVector(bytes);
  }

  @Benchmark
  public byte[] bulkFromVector() {
    return Globals.mebibyteBytes();
  }

  @Benchmark
  public void copyIn() {
    MemorySegment.copy(bytes, 0, memory, JAVA_BYTE, 0, bytes.length);
  }

  @Benchmark
  public byte[] copyOut() {
    return memory.toArray(JAVA_BYTE);
  }
}
