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
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These libraries' vectors and matrices hold only floats, so any bytes are valid arguments. */
class LibraryLeavesTest {
  private static final Pattern TAKES_MORE_THAN_FLOATS =
      Pattern.compile("\\(.*(int|length_t|\\*)|std::");
  private static final int FLOATS_PER_SLOT = 16;
  private static final int MOST_SLOTS = 17;
  private static final int CALLS = 1_000;

  @Test
  void box2dGivesTheStubsBits(@TempDir Path folder) throws Throwable {
    int compared = compareAll(folder, "b2_math.h", List.of("box2d/b2_math.h", "-l", "box2d"));
    assertTrue(compared > 50, "only " + compared + " leaves");
  }

  @Test
  void glmGivesTheStubsBits(@TempDir Path folder) throws Throwable {
    var arguments = new ArrayList<>(List.of("glm/glm.hpp", "--include", "glm::vec3"));
    for (String call :
        List.of(
            "cross(V,V)",
            "dot(V,V)",
            "distance(V,V)",
            "normalize(V)",
            "reflect(V,V)",
            "refract(V,V,float)",
            "mix(V,V,float)",
            "clamp(V,V,V)",
            "fract(V)",
            "abs(V)",
            "sign(V)",
            "smoothstep(V,V,V)",
            "inverse(glm::mat3)",
            "determinant(glm::mat3)",
            "transpose(glm::mat3)")) {
      arguments.addAll(List.of("--instantiate", "glm::" + call.replace("V", "glm::vec3")));
    }
    int compared = compareAll(folder, "/glm/", arguments);
    assertTrue(compared > 50, "only " + compared + " leaves");
  }

  /** Returns how many leaves it compared, of those whose file's path contains some text. */
  private static int compareAll(Path folder, String file, List<String> arguments) throws Throwable {
    var user = new Workspace(folder);
    var all = Stream.concat(arguments.stream(), Stream.of("--name", "maths", "--output", "out"));
    user.cxxtract(all.toArray(String[]::new)).assertSuccess();
    var binding = BoundLeaves.in(user.path("out"), "maths");
    int compared = 0;
    for (Report.Entry entry : user.report().entries()) {
      if ("bytecode".equals(entry.via())
          && entry.file().contains(file)
          && !TAKES_MORE_THAN_FLOATS.matcher(entry.cpp()).find()) {
        compare(entry.cpp(), binding.find(entry.symbol()));
        compared++;
      }
    }
    return compared;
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
