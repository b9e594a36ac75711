package leaves;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Report;
import harness.Workspace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Box2D's vectors and matrices hold only floats, so any bytes are valid arguments. */
class Box2dLeavesTest {
  private static final Pattern TAKES_AN_INDEX = Pattern.compile("\\(.*int");
  private static final int FLOATS_PER_SLOT = 16;
  private static final int MOST_SLOTS = 8;
  private static final int CALLS = 1_000;

  @Test
  void theMathsGivesTheStubsBits(@TempDir Path folder) throws Throwable {
    var user = new Workspace(folder);
    user.cxxtract("box2d/b2_math.h", "-l", "box2d", "--name", "maths", "--output", "out")
        .assertSuccess();
    var binding = BoundLeaves.in(user.path("out"), "maths");
    int compared = 0;
    for (Report.Entry entry : user.report().entries()) {
      if ("bytecode".equals(entry.via())
          && entry.file().endsWith("b2_math.h")
          && !TAKES_AN_INDEX.matcher(entry.cpp()).find()
          && !entry.cpp().contains("std::")) {
        compare(entry.cpp(), binding.find(entry.symbol()));
        compared++;
      }
    }
    assertTrue(compared > 50, "only " + compared + " leaves");
  }

  /** Each slot is an address. One that stands for a float gives that float the address's bits. */
  private static void compare(String name, LeafAndStub forms) throws Throwable {
    var inputs = new Inputs(name.hashCode());
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment memory = arena.allocate(JAVA_FLOAT, FLOATS_PER_SLOT * MOST_SLOTS);
      long[] slots =
          LongStream.range(0, forms.slots())
              .map(slot -> memory.address() + slot * FLOATS_PER_SLOT * Float.BYTES)
              .toArray();
      float[] before = new float[FLOATS_PER_SLOT * MOST_SLOTS];
      for (int call = 0; call < CALLS; call++) {
        for (int at = 0; at < before.length; at++) {
          before[at] = (float) inputs.real();
        }
        memory.copyFrom(MemorySegment.ofArray(before));
        long expected = forms.callStub(slots);
        float[] after = memory.toArray(JAVA_FLOAT);
        memory.copyFrom(MemorySegment.ofArray(before));
        long actual = forms.callLeaf(slots);
        // JUnit compares floats by their bits, except that all NaNs are equal.
        assertEquals(
            Float.intBitsToFloat((int) expected), Float.intBitsToFloat((int) actual), name);
        assertArrayEquals(after, memory.toArray(JAVA_FLOAT), name);
      }
    }
  }
}
