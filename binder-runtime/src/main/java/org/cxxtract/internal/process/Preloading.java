package org.cxxtract.internal.process;

import java.util.List;
import org.cxxtract.internal.memory.LinkerThread;

/** Uses the wait for FFM to load the classes that a first call needs once FFM is ready. */
public final class Preloading {
  static final List<String> CLASSES =
      List.of(
          "platform.linux.MemoryImages",
          "platform.linux.EmptyLibrary",
          "memory.Memory",
          "memory.Heap",
          "loading.LoadedLibrary",
          "life.heap.HeapWatch",
          "life.heap.Generations",
          "leaf.Leaves",
          "link.Operand",
          "link.CallWriter",
          "link.NativeCall",
          "link.LifetimeWriter",
          "link.SegmentWriter",
          "link.LengthWriter",
          "link.VarargsWriter",
          "link.CallSupport",
          "convert.families.Converters",
          "convert.families.ScalarConverter",
          "convert.families.VarargsConverter",
          "memory.Primitive",
          "life.ownership.Ownership",
          "life.GarbageInbox",
          "type.Connections",
          "type.Failures");

  private Preloading() {}

  public static void whileLinkerIsBusy() {
    for (int i = 0; i < CLASSES.size() && LinkerThread.isBusy(); i++) {
      try {
        load(CLASSES.get(i));
      } catch (ClassNotFoundException | LinkageError absent) {
        // A shrinker may have removed it. If it is needed after all, that use will fail.
      }
    }
  }

  /** Reflection has the JVM verify a class but not initialise it, which might wait for FFM. */
  static void load(String name) throws ClassNotFoundException {
    ClassLoader loader = Preloading.class.getClassLoader();
    var _ = Class.forName("org.cxxtract.internal.".concat(name), false, loader).getConstructors();
  }
}
