package org.cxxtract.carrier;

import org.cxxtract.CppObject;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;

/** What carriers need to know of lifetimes, and to do with them. It is not for applications. */
public final class Carriers {
  private Carriers() {}

  /** Returns whether Java destroys an object. */
  public static boolean isOwned(CppObject object) {
    Wrapper wrapper = Wrapper.of(object);
    return wrapper.isOwned$() || Ownership.isWholeValue(wrapper);
  }

  /** Returns whether an object is const. */
  public static boolean isConst(CppObject object) {
    return Wrapper.of(object).readOnly;
  }

  /** Closes an object that Java owns, or ends what a plain value keeps. A view is left alone. */
  public static void dispose(CppObject object) {
    Closing.dispose(Wrapper.of(object));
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
