package org.cxxtract.internal.callback;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;

/**
 * A Java object as C++ knows it: by a number, which is never valid again once the object is gone.
 * It is held weakly, unless C++ owns it.
 */
class Callee extends WeakReference<Object> {
  private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
  private static final Queue<Integer> FREE = new ArrayDeque<>();
  private static volatile Callee[] table = new Callee[64];
  private static int used = 1;
  private static long generation;

  /** Its index in the table, under a generation. */
  final long target;

  /** By the number that C++ gives. */
  final Upcall[] methods;

  @SuppressWarnings("unused") // It is there for the collector.
  private volatile Object strong;

  private ReturnedValues results;

  Callee(Object referent, Upcall[] methods) {
    super(referent, COLLECTED);
    this.methods = methods;
    target = nextTarget();
  }

  private static synchronized long nextTarget() {
    Integer free = FREE.poll();
    int index = free == null ? used++ : free;
    if (index == table.length) {
      table = Arrays.copyOf(table, 2 * index);
    }
    return ++generation << 32 | index;
  }

  /** Lets C++ call it. */
  final void publish() {
    synchronized (Callee.class) {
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
    Callee callee = table[(int) target];
    return callee != null && callee.target == target ? callee : null;
  }

  /** Returns the object whose methods C++ calls, or null if it has been collected. */
  Object receiver() {
    return get();
  }

  /** Returns what its methods have returned and C++ may still point at. */
  synchronized ReturnedValues results() {
    if (results == null) {
      results = new ReturnedValues();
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
    synchronized (Callee.class) {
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
