package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Ownership;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.type.NativeType;

/** What carriers need to know of lifetimes, and to do with them. It is not for applications. */
public final class Carriers {
  private Carriers() {}

  /** Returns whether Java destroys an object. */
  public static boolean isOwned(CppObject object) {
    Wrapper wrapper = Wrapper.of(object);
    return Ownership.isOwned(wrapper) || Ownership.isWholeValue(wrapper);
  }

  /** Returns whether an object is const. */
  public static boolean isConst(CppObject object) {
    return Wrapper.of(object).readOnly;
  }

  /** Closes an object that Java owns, or ends what a plain value keeps. A view is left alone. */
  public static void dispose(CppObject object) {
    Ownership.dispose(Wrapper.of(object));
  }

  /**
   * Makes a new view own the carrier that it came from, such as a {@code shared_ptr}. The carrier
   * is destroyed when the view is closed or collected.
   *
   * @return the view
   */
  public static <T extends CppObject> T ownThrough(T view, CppObject carrier) {
    Ownership.ownThrough(Wrapper.of(view), Wrapper.of(carrier));
    return view;
  }

  /** Returns the carrier through which a view is owned, or null. */
  public static CppObject carrierOf(CppObject view) {
    return Ownership.ownerOf(Wrapper.of(view));
  }

  /** Throws unless {@link #move} would succeed. */
  public static void checkMovable(CppObject object) {
    Ownership.checkReleasable(Guard.checkOpen(Wrapper.of(object)));
  }

  /**
   * Gives an object to C++, as a {@code unique_ptr} does. It and its views throw from now on.
   *
   * @return a borrowed wrapper of the same object, with which to hand it over
   */
  @SuppressWarnings("unchecked")
  public static <T extends CppObject> T move(T object) {
    checkMovable(object);
    Wrapper wrapper = Wrapper.of(object);
    Ownership.move(wrapper);
    Wrapper moved = NativeType.wrap(wrapper, wrapper.address);
    moved.offsetInWhole = wrapper.offsetInWhole;
    return (T) moved;
  }

  /**
   * Keeps an object from being destroyed on behalf of native code. A close only takes effect once
   * the pin is gone.
   *
   * @return what takes the pin out, on any thread; it must stay reachable until then
   */
  public static Runnable pin(CppObject object) {
    return Ownership.pin(Wrapper.of(object));
  }
}
