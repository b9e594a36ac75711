package org.cxxtract.internal.convert;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.spi.Mirror;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Primitive;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.view.RefMirror;
import org.cxxtract.internal.view.Scalars;

/**
 * Part of a Java array, with a native copy. A snapshot after the copy shows which side has changed
 * an element, so that neither overwrites the other.
 */
public final class ScalarMirror implements Mirror {
  private final Primitive primitive;
  private final Object array;
  private final int from;
  private final int count;
  private final Scalar element;
  private final Handle storage;

  private ScalarMirror(Primitive primitive, Object array, int from, int count, Scalar element) {
    this.primitive = primitive;
    this.array = array;
    this.from = from;
    this.count = count;
    this.element = element;
    storage = Slabs.allocate(footprint(count, element));
    copyOut(primitive, array, from, count, element, storage.address);
  }

  /** Returns the handle of a copy that stays up to date for as long as it is kept. */
  public static Handle hold(
      Primitive primitive, Object array, int from, int count, Scalar element) {
    return new ScalarMirror(primitive, array, from, count, element).handle();
  }

  /** The same, and a lone element is also brought up to date whenever Java uses it. */
  public static Handle hold(Scalars<?, ?, ?> java, int count, Scalar element) {
    ScalarMirror mirror = new ScalarMirror(java.primitive, java.array, java.from, count, element);
    if (count == 1) {
      java.follower = new RefMirror(mirror);
    }
    return mirror.handle();
  }

  private Handle handle() {
    return KeepGraph.mirrored(storage.address, this);
  }

  /** Returns the bytes that a copy and its snapshot take. */
  public static long footprint(int count, Scalar element) {
    return 2L * count * element.size;
  }

  /** Writes a copy and its snapshot. */
  public static void copyOut(
      Primitive primitive, Object array, int from, int count, Scalar element, long address) {
    long size = (long) count * element.size;
    if (count == 1) {
      long slot = primitive.fit(primitive.get(array, from), element);
      element.write(address, slot);
      element.write(address + size, slot);
    } else {
      primitive.copyOut(array, from, count, element, address);
      Memory.copy(address, address + size, size);
    }
  }

  /** Reads back the elements that C++ has changed. */
  public static void copyChangesIn(
      Primitive primitive, Object array, int from, int count, Scalar element, long address) {
    long size = (long) count * element.size;
    for (int i = 0; i < count; i++) {
      long at = address + (long) i * element.size;
      long slot = element.read(at);
      if (slot != element.read(at + size)) {
        primitive.set(array, from + i, slot);
        element.write(at + size, slot);
      }
    }
  }

  @Override
  public synchronized void synchronize() {
    try {
      reconcile(storage.address);
    } finally {
      Reference.reachabilityFence(storage);
    }
  }

  private void reconcile(long address) {
    long size = (long) count * element.size;
    boolean cppChanged = !Memory.same(address, address + size, size);
    boolean javaChanged = javaChanged(address + size, size);
    if (cppChanged && javaChanged) {
      copyChangesIn(primitive, array, from, count, element, address);
    } else if (cppChanged) {
      Memory.copy(address, address + size, size);
      primitive.copyIn(array, from, count, element, address + size);
    }
    if (javaChanged) {
      copyOut(primitive, array, from, count, element, address);
    }
  }

  private boolean javaChanged(long snapshot, long size) {
    if (primitive.copiesInBulk(element)) {
      long start = (long) from * element.size;
      MemorySegment java = primitive.segment(array);
      return MemorySegment.mismatch(
              java, start, start + size, Memory.ALL, snapshot, snapshot + size)
          >= 0;
    }
    for (int i = 0; i < count; i++) {
      if (primitive.get(array, from + i) != element.read(snapshot + (long) i * element.size)) {
        return true;
      }
    }
    return false;
  }
}
