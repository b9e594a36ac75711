package org.cxxtract.internal.callback;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentSkipListSet;
import org.cxxtract.carrier.FunctionPointer;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.type.Implementer;
import org.cxxtract.internal.type.NativeType;

/**
 * The function pointers of one signature that call lambdas. A lambda has the same one for as long
 * as it lives. Their layout is in trampolines.cpp.
 */
public final class Trampolines implements Implementer.FunctionTable {
  private static final long HALF_BLOCK = 65536;
  private static final long SIZE = 16;
  private static final long TARGET = HALF_BLOCK + Long.BYTES;

  private static final ConcurrentSkipListSet<Long> BLOCKS = new ConcurrentSkipListSet<>();
  private static final ClassValue<Trampolines> ALL =
      new ClassValue<>() {
        @Override
        protected Trampolines computeValue(Class<?> pointer) {
          return new Trampolines(NativeType.of(pointer));
        }
      };

  private final NativeType type;
  private final Lock lock = new Lock();
  private final WeakReference<Trampolines> self = new WeakReference<>(this);

  /** By the lambda's identity hash, each the head of a chain. */
  private final Map<Integer, Trampoline> taken = new HashMap<>();

  /** The oldest goes out first, so that a pointer that C++ wrongly kept is found out for long. */
  private final Queue<Long> free = new ArrayDeque<>();

  /** Null until there is a lambda, since the way into Java is slow to link. */
  private Upcall[] upcalls;

  /**
   * It must not lead to the binding's classes. A lambda that captures nothing lives as long as its
   * class does, so an application that had passed one could never be unloaded.
   */
  private static final class Trampoline extends Callee {
    final WeakReference<Trampolines> owner;
    final int hash;
    final long address;
    Trampoline next;

    Trampoline(Object lambda, long address, WeakReference<Trampolines> owner) {
      super(lambda, null);
      this.owner = owner;
      this.address = address;
      hash = System.identityHashCode(lambda);
    }

    @Override
    Upcall[] methods() {
      Trampolines all = owner.get();
      return all == null ? null : all.upcalls;
    }

    @Override
    void cleanUp() {
      super.cleanUp();
      Trampolines all = owner.get();
      if (all != null) {
        all.recycle(this);
      }
    }
  }

  private Trampolines(NativeType type) {
    this.type = type;
  }

  public static Trampolines of(Class<?> pointer) {
    return ALL.get(pointer);
  }

  @Override
  public boolean isPinned(Object lambda) {
    return Lambdas.isPinned(lambda);
  }

  @Override
  public Object lambdaAt(long address) {
    Long block = BLOCKS.floor(address);
    boolean isOurs = block != null && address < block + HALF_BLOCK;
    return isOurs ? Lambdas.find(Memory.getLong(address + TARGET)) : null;
  }

  @Override
  public long addressOf(Object lambda) {
    Trampoline made;
    try (var _ = lock.hold()) {
      Trampoline first = taken.get(System.identityHashCode(lambda));
      for (Trampoline known = first; known != null; known = known.next) {
        if (known.refersTo(lambda)) {
          return known.address;
        }
      }
      made = new Trampoline(lambda, take(), self);
      made.next = taken.put(made.hash, made);
      Memory.putLong(made.address + TARGET, made.target);
      made.publish();
    }
    Callee.endCollected();
    return made.address;
  }

  private long take() {
    if (free.isEmpty()) {
      upcalls = Lambdas.upcallsOf(type);
      long thunk = ((FunctionPointer) type.prototype()).thunk$();
      long block = type.library.callSupport("cxxtract_trampolines", thunk, 0);
      BLOCKS.add(Heap.checked(block, 2 * HALF_BLOCK));
      for (long offset = SIZE; offset < HALF_BLOCK; offset += SIZE) {
        free.add(block + offset);
      }
    }
    return free.remove();
  }

  private void recycle(Trampoline ended) {
    try (var _ = lock.hold()) {
      Trampoline first = taken.get(ended.hash);
      if (first == ended) {
        taken.compute(ended.hash, (hash, unused) -> ended.next);
      } else {
        Trampoline before = first;
        while (before.next != ended) {
          before = before.next;
        }
        before.next = ended.next;
      }
      free.add(ended.address);
    }
  }
}
