package org.cxxtract.internal.convert;

import java.util.HashMap;
import java.util.Map;
import org.cxxtract.Ref;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.view.Cells;

/** An array of pointers, enums or plain objects, with a zeroed element after the last. */
public final class BufferExchange extends Exchange {
  private final Ref<Object> ref;
  private final Converter element;
  private final boolean holdsObjects;

  /** Whether it may be an out-parameter in use again, which still holds a closed object. */
  private final boolean isOutput;

  private final long stride;
  private final Handle storage;

  /** The Java values that the buffer held when it was last read or written. */
  private final Object[] known;

  public BufferExchange(
      Ref<Object> ref, int count, Converter element, CppType cpp, boolean holdsObjects) {
    this.ref = ref;
    this.element = element;
    this.holdsObjects = holdsObjects;
    isOutput = count == 1 && !holdsObjects && !cpp.isTargetConst();

    stride = element.size();
    known = new Object[count];
    storage = new Handle();
    Slabs.place(storage, 2 * (count + 1L) * stride, Math.max(Long.lowestOneBit(stride), 16));
    alias(storage);
    if (ref instanceof Cells<?> cells) {
      cells.pointer = 0;
    }
    try {
      for (int i = 0; i < count; i++) {
        write(i, ref.get(i));
      }
    } catch (RuntimeException refusal) {
      release();
      throw refusal;
    }
  }

  /** Returns how many bytes the elements take. */
  public long size() {
    return known.length * stride;
  }

  private long addressOf(int index) {
    return storage.address + index * stride;
  }

  private long snapshotOf(int index) {
    return addressOf(index) + (known.length + 1L) * stride;
  }

  private void write(int index, Object value) {
    if (value == null || (isOutput && LooseValue.isClosedObject(value))) {
      Memory.zero(addressOf(index), stride);
    } else {
      element.store(addressOf(index), value, storage);
    }
    Memory.copy(addressOf(index), snapshotOf(index), stride);
    known[index] = value;
  }

  @Override
  public Object update() {
    notePointer();
    Map<Long, Object> passed = known.length > 1 ? pointersPassed() : Map.of();
    Object first = null;
    for (int i = 0; i < known.length; i++) {
      boolean isMissing = known[i] == null && element.scalar() != null;
      if (isMissing || (holdsObjects && known[i] == null) || changed(i)) {
        Object moved = passed.isEmpty() ? null : passed.get(Memory.getLong(addressOf(i)));
        Object value = moved != null ? moved : read(i);
        first = i == 0 && value != known[0] && moved == null ? value : first;
        Memory.copy(addressOf(i), snapshotOf(i), stride);
        known[i] = value;
        ref.set(i, value);
      }
    }
    return first;
  }

  /** Text loses its address as it is read. Java's own copy of it is nobody's to free. */
  private void notePointer() {
    if (ref instanceof Cells<?> cells
        && element instanceof PointerConverter
        && !holdsObjects
        && known.length > 0
        && (changed(0) || !element.isText())) {
      long pointer = Memory.getLong(addressOf(0));
      cells.pointer =
          pointer != 0 && element.isText() && element.use().owned() ? Cells.FREED : pointer;
    }
  }

  private boolean changed(int index) {
    return !Memory.same(addressOf(index), snapshotOf(index), stride);
  }

  /** C++ may only reorder pointers, and then each is still the same Java object. */
  private Map<Long, Object> pointersPassed() {
    Map<Long, Object> passed = new HashMap<>();
    for (int i = 0; !holdsObjects && element.scalar() == null && i < known.length; i++) {
      if (stride == PointerConverter.POINTER_SIZE && known[i] != null) {
        passed.put(Memory.getLong(snapshotOf(i)), known[i]);
      }
    }
    return passed;
  }

  private Object read(int index) {
    if (!holdsObjects) {
      return element.load(addressOf(index), null, -1);
    }
    Wrapper target = known[index] == null ? (Wrapper) element.reserve() : Wrapper.of(known[index]);
    Handle.checkWritable(target);
    Life entered = Guard.enter(target);
    try {
      Memory.copy(addressOf(index), element.lower(target, null), stride);
    } finally {
      Guard.exit(entered, target);
    }
    return known[index] == null ? target : known[index];
  }

  @Override
  void reconcile() {
    for (int i = 0; i < known.length; i++) {
      Object value = ref.get(i);
      if (value != known[i] || (holdsObjects && !changed(i))) {
        write(i, value);
      }
    }
    update();
  }

  @Override
  public void release() {
    Closing.dispose(storage);
  }
}
