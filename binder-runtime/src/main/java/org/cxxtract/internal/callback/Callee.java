package org.cxxtract.internal.callback;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.cxxtract.internal.memory.Lock;

/**
 * A Java object as C++ knows it: by a number, which is never valid again once the object is gone.
 * It is held weakly, unless C++ owns it.
 */
class Callee extends WeakReference<Object> {
  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
  private static final Queue<Integer> FREE = new ArrayDeque<>();
  private static final Lock LOCK = new Lock();
  private static volatile Callee[] table = new Callee[64];
  private static int used = 1;

  /** A library may still have the targets of an earlier copy of the runtime. */
  private static long generation = System.nanoTime();

  /** Its index in the table, under a generation. */
  final long target;

  private final Upcall[] methods;

  @SuppressWarnings("unused") // It is there for the collector.
  private volatile Object strong;

  private volatile ReturnedValues results;

  Callee(Object referent, Upcall[] methods) {
    super(referent, COLLECTED);
    this.methods = methods;
    target = nextTarget();
  }

  private static long nextTarget() {
    try (var _ = LOCK.hold()) {
      Integer free = FREE.poll();
      int index = free == null ? used++ : free;
      if (index == table.length) {
        table = Arrays.copyOf(table, 2 * index);
      }
      return ++generation << 32 | index;
    }
  }

  /** Lets C++ call it. */
  final void publish() {
    try (var _ = LOCK.hold()) {
      Callee[] all = table;
      all[(int) target] = this;
      table = all;
    }
  }

  /** Ends those whose objects are gone. Whoever adds one does this, with no lock held. */
  static void endCollected() {
    for (Reference<?> dead = COLLECTED.poll(); dead != null; dead = COLLECTED.poll()) {
      ((Callee) dead).collected();
    }
  }

  /** Returns null if it has ended. */
  static Callee of(long target) {
    Callee[] all = table;
    Callee callee = (int) target < all.length ? all[(int) target] : null;
    return callee != null && callee.target == target ? callee : null;
  }

  /** Returns its methods by the number that C++ gives, or null if their classes are gone. */
  Upcall[] methods() {
    return methods;
  }

  /** Returns the object whose methods C++ calls, or null if it has been collected. */
  Object receiver() {
    return get();
  }

  /** Returns what its methods have returned and C++ may still point at. */
  ReturnedValues results() {
    if (results == null) {
      try (var _ = LOCK.hold()) {
        results = results == null ? new ReturnedValues() : results;
      }
    }
    return results;
  }

  /** Holds an object on behalf of C++, or with null stops. */
  final void hold(Object object) {
    strong = object;
  }

  /** Hears that its object is gone. */
  void collected() {
    end();
  }

  /** Returns whether C++ may rightly call it for a moment after that. */
  boolean mayOutliveObject() {
    return false;
  }

  /** Hears that C++ has destroyed its side. */
  void letGo() {
    end();
  }

  final void end() {
    try (var _ = LOCK.hold()) {
      if (table[(int) target] != this) {
        return;
      }
      table[(int) target] = null;
      FREE.add((int) target);
    }
    strong = null;
    cleanUp();
  }

  /** Runs once, when it ends. */
  void cleanUp() {
    if (results != null) {
      results.free();
    }
  }
}
