package org.cxxtract.binder;

import static org.cxxtract.binder.Sample.CPP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReferenceArray;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;
import org.cxxtract.binder.Sample.Node;

/** Whatever a program does, and on however many threads, nothing is used late or leaks. */
class RandomLifetimesTest {
  private static final int VARIABLES = 12;
  private static final int STEPS = 3000;

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void anySequenceIsSafe(@ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int threads)
      throws Exception {
    AtomicReferenceArray<Node> variables = new AtomicReferenceArray<>(VARIABLES);
    try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
      List<Future<?>> others = new ArrayList<>();
      for (int i = 1; i < threads; i++) {
        Random random = new Random(seed + i);
        others.add(executor.submit(() -> run(random, variables)));
      }
      run(new Random(seed), variables);
      for (Future<?> other : others) {
        other.get();
      }
    }
    for (int i = 0; i < VARIABLES; i++) {
      variables.set(i, null);
    }
    LifetimeTest.collectUntil(() -> CPP.live() == 0);
    assertEquals(0, CPP.poisonedReads());
  }

  private static void run(Random random, AtomicReferenceArray<Node> variables) {
    for (int i = 0; i < STEPS; i++) {
      Node node = variables.get(random.nextInt(VARIABLES));
      Node other = variables.get(random.nextInt(VARIABLES));
      try {
        variables.set(
            random.nextInt(VARIABLES), step(node == null ? 0 : random.nextInt(9), node, other));
      } catch (IllegalStateException
          | IllegalArgumentException
          | UnsupportedOperationException refused) {
        assertTrue(refused.getMessage().matches(".*(closed|borrow|const).*"), refused.getMessage());
      }
      if (i == STEPS / 2) {
        System.gc();
      }
    }
  }

  private static Node step(int choice, Node node, Node other) {
    switch (choice) {
      case 0, 1 -> {
        return CPP.node(1);
      }
      case 2 -> {
        Ref<Node> opened = Ref.empty();
        CPP.open(1, opened);
        return Cpp.own(Cpp.release(Cpp.own(opened.get())));
      }
      case 3 -> {
        return node.view();
      }
      case 4, 5 -> node.hold(other);
      case 6 -> node.close();
      default -> assertEquals(1, node.readWithPeer());
    }
    return node;
  }
}
