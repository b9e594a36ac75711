package org.cxxtract.internal.life;

import org.cxxtract.internal.life.spi.Delegate;
import org.cxxtract.internal.life.spi.ObjectType;

/** The superclass of every implementation of a bound class. */
public abstract class Wrapper extends Handle {
  public ObjectType type;

  /** The distance back to the start of the complete object, as far as that is known. */
  public int offsetInWhole;

  /** Returns a blank instance of the same class. */
  public abstract Wrapper blank$();

  /** Returns the wrapper that stands behind a bound object, which must not be null. */
  public static Wrapper of(Object object) {
    return object instanceof Wrapper wrapper ? wrapper : behind(object);
  }

  private static Wrapper behind(Object object) {
    if (object instanceof Delegate delegate) {
      return of(delegate.peer$());
    }
    throw new IllegalArgumentException(
        "there is no C++ object behind this "
            + object.getClass().getName()
            + ": get one from the binding, or extend the class's Subclass");
  }

  /** Returns the address of the part of an object that has a given class. */
  public static long addressAs(Wrapper wrapper, ObjectType base) {
    return wrapper.type == base ? wrapper.address : wrapper.type.upcast(wrapper.address, base);
  }

  /** Implements {@code CppCloseable}. */
  public void close() {
    Closing.close(this);
  }

  @Override
  public boolean equals(Object object) {
    if (!(object instanceof Wrapper || object instanceof Delegate)) {
      return false;
    }
    Wrapper other = of(object);
    if (address - offsetInWhole != other.address - other.offsetInWhole) {
      return false;
    }
    // The address of a closed object may have gone to a new one.
    if (root$() != other.root$()
        ? Guard.isClosed(this) || Guard.isClosed(other)
        : isStale$() != other.isStale$()) {
      return false;
    }
    // An object and its first member share an address, but are not the same.
    return type.derivesFrom(other.type)
        || other.type.derivesFrom(type)
        || offsetInWhole != other.offsetInWhole
        || (type.isPolymorphic() && other.type.isPolymorphic());
  }

  @Override
  public int hashCode() {
    return Long.hashCode((address - offsetInWhole) * 0x9E3779B97F4A7C15L);
  }

  @Override
  public String toString() {
    return (readOnly ? "const " : "") + describe(this) + (Guard.isClosed(this) ? " (closed)" : "");
  }
}
