package leaves;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import harness.Report;
import harness.Workspace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated functions as bytecode and as machine code, and compares every bit. */
class DifferentialTest {
  private static final long SEED = Long.getLong("leaves.seed", 1);
  private static final int FUNCTIONS = 400;
  private static final int CALLS = 2_000;
  private static final int CALLS_TO_REACH_THE_OPTIMISER = 60_000;

  @Test
  void bytecodeGivesTheStubsBits(@TempDir Path folder) throws Throwable {
    var user = new Workspace(folder);
    user.write("random.h", new FunctionGenerator(SEED).header(FUNCTIONS));
    user.cxxtract("random.h", "--output", "out").assertSuccess();
    Report report = user.report();
    var binding = BoundLeaves.in(user.path("out"), "random");
    var inputs = new Inputs(SEED);

    int leaves = 0;
    for (int index = 0; index < FUNCTIONS; index++) {
      Report.Entry function = report.get("f" + index);
      assertTrue(function.isBound(), function::toString);
      LeafAndStub forms = binding.find(function.symbol());
      assertEquals(forms == null ? "stub" : "bytecode", function.via());
      if (forms != null) {
        leaves++;
        compare(
            function.name(), forms, inputs, index % 10 == 0 ? CALLS_TO_REACH_THE_OPTIMISER : CALLS);
      }
    }
    assertTrue(leaves > FUNCTIONS * 0.95, "only " + leaves + " leaves");
  }

  private static void compare(String name, LeafAndStub forms, Inputs inputs, int calls)
      throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ofLeaf = arena.allocate(FunctionGenerator.STATE_SIZE, Long.BYTES);
      MemorySegment ofStub = arena.allocate(FunctionGenerator.STATE_SIZE, Long.BYTES);
      for (int call = 0; call < calls; call++) {
        inputs.fill(ofLeaf);
        ofStub.copyFrom(ofLeaf);
        long a = inputs.integer();
        long b = inputs.integer();
        long expected = forms.callStub(ofStub.address(), a, b);
        long actual = forms.callLeaf(ofLeaf.address(), a, b);
        if (actual != expected || ofLeaf.mismatch(ofStub) >= 0) {
          fail(
              "%s(state, %#x, %#x) of seed %d gave %#x, not %#x; the state differs at %d"
                  .formatted(name, a, b, SEED, actual, expected, ofLeaf.mismatch(ofStub)));
        }
      }
    }
  }
}
