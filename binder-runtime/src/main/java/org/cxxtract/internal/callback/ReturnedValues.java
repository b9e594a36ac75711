package org.cxxtract.internal.callback;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Slabs;
import org.cxxtract.internal.life.ownership.Ownership;

/** What one callee has returned by pointer or reference. It lasts as long as the callee. */
final class ReturnedValues {
  /** Equal values share their memory, so that a method that repeats itself piles nothing up. */
  private final Map<List<Object>, Object> values = new HashMap<>();

  private final List<Runnable> deletions = new ArrayList<>();
  private Handle keeper;

  /** Returns what was held for equal text before, or else holds this. */
  synchronized Object text(Object method, Object value, Supplier<Object> hold) {
    return values.computeIfAbsent(keyOf(method, value), unused -> hold.get());
  }

  /** Returns the address of the C++ value that was made of an equal one, or else makes one. */
  synchronized long stored(Object method, Object value, LongSupplier make, LongConsumer delete) {
    List<Object> key = keyOf(method, value);
    if (!values.containsKey(key)) {
      long address = make.getAsLong();
      values.put(key, address);
      deletions.add(() -> delete.accept(address));
    }
    return (Long) values.get(key);
  }

  private static List<Object> keyOf(Object method, Object value) {
    Object key = value instanceof byte[] bytes ? ByteBuffer.wrap(bytes.clone()) : value;
    return key == null ? List.of(method) : List.of(method, key);
  }

  /**
   * Keeps an object that Java owns for good. Of what only borrows, and of the binder's own copies,
   * it keeps the latest for each thread and method.
   */
  synchronized void keep(Object held, boolean isCopy, String method) {
    if (!(held instanceof Handle handle)) {
      return;
    }
    if (keeper == null) {
      keeper = Slabs.allocate(0);
    }
    boolean isJavas = handle.isOwned$() || Ownership.isWholeValue(handle);
    String slot = isJavas && !isCopy ? null : method + Thread.currentThread().threadId();
    KeepGraph.keep(handle, keeper, slot);
  }

  synchronized void free() {
    deletions.forEach(Runnable::run);
    deletions.clear();
    values.clear();
    if (keeper != null) {
      Closing.dispose(keeper);
      keeper = null;
    }
  }
}
