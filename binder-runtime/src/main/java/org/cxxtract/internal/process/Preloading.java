package org.cxxtract.internal.process;

import java.util.List;
import org.cxxtract.internal.memory.LinkerThread;

/** Uses the wait for FFM to load the classes that a first call needs once FFM is ready. */
public final class Preloading {
  /** Those that more programs need come first. */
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
          "link.CallWriter",
          "link.NativeCall",
          "link.LifetimeWriter",
          "link.SegmentWriter",
          "link.LengthWriter",
          "link.VarargsWriter",
          "link.CallSupport",
          "life.GarbageInbox",
          "type.Connections",
          "type.Failures",
          "life.ThreadState",
          "life.Life",
          "life.Guard",
          "life.Wrapper",
          "life.Reaper",
          "life.heap.Regions",
          "convert.families.TextConverter",
          "memory.Encoding",
          "memory.Scratch");

  private Preloading() {}

  public static void whileLinkerIsBusy() {
    for (int i = 0; i < CLASSES.size() && LinkerThread.isBusy(); i++) {
      try {
        load(CLASSES.get(i));
      } catch (ClassNotFoundException removed) {
        // A shrinker has found that this program does not need it.
      }
    }
  }

  /**
   * An initialiser might wait for FFM. Reflection has the JVM verify a class without running it.
   */
  static void load(String name) throws ClassNotFoundException {
    ClassLoader loader = Preloading.class.getClassLoader();
    var _ = Class.forName("org.cxxtract.internal.".concat(name), false, loader).getConstructors();
  }
}
