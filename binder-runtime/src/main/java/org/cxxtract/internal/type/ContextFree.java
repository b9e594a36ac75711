package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.Destructor;

/** Frees an object with a function that also takes the context in which it was made. */
public final class ContextFree implements Destructor {
  /** Stands in while the result of a call is being converted. */
  public static final Destructor NOT_YET = address -> {};

  private final NativeLibrary library;
  private final MemorySegment function;
  private final long pointer;
  private final Wrapper context;
  private final long contextAddress;

  private ContextFree(
      NativeLibrary library,
      MemorySegment function,
      long pointer,
      Wrapper context,
      long contextAddress) {
    this.library = library;
    this.function = function;
    this.pointer = pointer;
    this.context = context;
    this.contextAddress = contextAddress;
  }

  /**
   * Gives what a call has made its destructor. Text has been copied by now, and is freed at once.
   *
   * @param pointer as C gave it, or 0 for the address of {@code made}
   * @param context its wrapper, or null
   */
  public static void attach(
      Object made,
      long pointer,
      Object context,
      long contextAddress,
      NativeLibrary library,
      MemorySegment function) {
    if (made instanceof Handle handle) {
      handle.rootLife$().destructor =
          new ContextFree(
              library,
              function,
              pointer == 0 ? handle.address : pointer,
              (Wrapper) context,
              contextAddress);
    } else if (pointer != 0) {
      Failures.call(library, function, pointer, contextAddress);
    }
  }

  /** A context that the program has destroyed cannot be asked, and may have taken it along. */
  @Override
  public void destroy(long address) {
    if (context == null || !hasEnded(context)) {
      Failures.call(library, function, pointer, contextAddress);
    }
  }

  /** One that Java has closed is kept until its objects have gone. */
  private static boolean hasEnded(Wrapper context) {
    Life life = context.rootLife$();
    return context.isStale$()
        || (life != null && life.isClosed() && (life.isDestroyed() || life.destructor == null));
  }
}
