package org.cxxtract.internal.life.values;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.Delegate;
import org.cxxtract.internal.life.spi.ObjectType;
import org.cxxtract.internal.memory.Memory;

/**
 * A small struct of numbers that lives in Java's fields, so that the JIT can keep it in registers.
 * It is <i>placed</i> in native memory when it is first changed, or its address could matter. From
 * then on it only stands for the wrapper of that memory.
 */
public abstract class LooseValue implements Delegate {
  public static final long MAX_SIZE = 32;

  /**
   * What the values of one class share.
   *
   * @param prototype that of their wrappers
   */
  public record Shape(Wrapper prototype, long size, long alignment) {
    private static final VarHandle INT = ValueLayout.JAVA_INT_UNALIGNED.varHandle();

    /** Returns a word of the value at an address. */
    public long read(long address, int word) {
      long offset = (long) word * Long.BYTES;
      if (offset >= size) {
        return 0;
      }
      long at = address + offset;
      if (alignment >= Long.BYTES) {
        return (long) Memory.LONG.get(Memory.ALL, at);
      }
      // A load that spans two fresh stores has to wait for both.
      int low = (int) INT.get(Memory.ALL, at);
      int high = (int) INT.get(Memory.ALL, at + Integer.BYTES);
      return Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
    }

    /** Writes the words that a value has, and returns their address. */
    public long write(long address, LooseValue value) {
      Memory.LONG.set(Memory.ALL, address, value.word0$);
      if (size > 8) {
        Memory.LONG.set(Memory.ALL, address + 8, value.word1$);
      }
      if (size > 16) {
        Memory.LONG.set(Memory.ALL, address + 16, value.word2$);
      }
      if (size > 24) {
        Memory.LONG.set(Memory.ALL, address + 24, value.word3$);
      }
      return address;
    }
  }

  private static final class Atomic {
    static final VarHandle PLACED;

    static {
      try {
        PLACED = MethodHandles.lookup().findVarHandle(LooseValue.class, "placed$", Wrapper.class);
      } catch (ReflectiveOperationException impossible) {
        throw new LinkageError("LooseValue.placed$", impossible);
      }
    }
  }

  public final long word0$;
  public final long word1$;
  public final long word2$;
  public final long word3$;
  public final Shape shape$;

  /** Null until it is placed. The words are then out of date. */
  public Wrapper placed$;

  protected LooseValue(Shape shape, long first, long second, long third, long fourth) {
    shape$ = shape;
    word0$ = first;
    word1$ = second;
    word2$ = third;
    word3$ = fourth;
  }

  /** Returns another instance of the same class. */
  public abstract LooseValue with$(Shape shape, long first, long second, long third, long fourth);

  /** Returns whether something is a value of a class that has not been placed. */
  public static boolean isLoose(Object candidate, ObjectType type) {
    return candidate instanceof LooseValue value
        && value.placed$ == null
        && value.shape$.prototype.type == type;
  }

  /** Returns an object's own wrapper, or null if it has none yet or is something else. */
  public static Wrapper wrapperIfAny(Object object) {
    if (object instanceof LooseValue value) {
      return value.placed$;
    }
    return object instanceof Wrapper wrapper ? wrapper : null;
  }

  /** Returns whether something is a bound object that can no longer be used. */
  public static boolean isClosedObject(Object object) {
    Wrapper wrapper = wrapperIfAny(object);
    return wrapper != null && Guard.isClosed(wrapper);
  }

  @Override
  public final Wrapper peer$() {
    Wrapper known = placed$;
    return known != null ? known : place();
  }

  private Wrapper place() {
    Wrapper fresh = shape$.prototype.blank$();
    fresh.type = shape$.prototype.type;
    Slabs.place(fresh, shape$.size, shape$.alignment);
    shape$.write(fresh.address, this);
    Wrapper first = (Wrapper) Atomic.PLACED.compareAndExchange(this, (Wrapper) null, fresh);
    return first != null ? first : fresh;
  }

  /** Returns itself in place of its wrapper, and anything else as it is. */
  public final Object asSeen$(Object object) {
    return object != null && object == placed$ ? this : object;
  }

  public void close() {
    peer$().close();
  }

  @Override
  public boolean equals(Object other) {
    return peer$().equals(other);
  }

  @Override
  public int hashCode() {
    return peer$().hashCode();
  }

  @Override
  public String toString() {
    return peer$().toString();
  }
}
