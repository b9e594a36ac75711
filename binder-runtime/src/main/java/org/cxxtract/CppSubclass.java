package org.cxxtract;

import java.lang.invoke.MethodHandles;
import org.cxxtract.carrier.Director;
import org.cxxtract.carrier.Peer;
import org.cxxtract.internal.callback.Subclasses;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.link.Bindings;

/**
 * The superclass of every {@code T.Subclass}. Java owns such an object like any that it creates,
 * and it lives for as long as C++ keeps it. Once C++ has deleted it, its C++ methods throw.
 */
public abstract class CppSubclass implements Peer, CppCloseable {
  private final Director director;

  /**
   * Only generated constructors call it.
   *
   * @param subclass has full access to the {@code Subclass}
   * @param director the new C++ object
   */
  @SuppressWarnings("this-escape")
  protected CppSubclass(MethodHandles.Lookup subclass, Director director) {
    this.director = director;
    Subclasses.attach(this, subclass, director);
  }

  /** Returns the object on which generated constructors call those of C++. */
  protected static <T extends Director> T constructors$(Class<T> director) {
    return director.cast(Bindings.type(director).prototype());
  }

  @Override
  public final CppObject peer$() {
    return director;
  }

  /**
   * Destroys the C++ object once nothing keeps it. Until then C++ can still call the overrides.
   * Closing it again, or after C++ has taken it over, does nothing.
   */
  @Override
  public void close() {
    Wrapper.of(director).close();
  }

  @Override
  public boolean equals(Object other) {
    return director.equals(other);
  }

  @Override
  public int hashCode() {
    return director.hashCode();
  }
}
