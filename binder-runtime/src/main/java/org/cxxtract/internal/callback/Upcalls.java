package org.cxxtract.internal.callback;

import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.stream.Stream;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.type.Connections;
import org.cxxtract.internal.type.NativeLibrary;

/** The one way from C++ into Java. Nothing may be thrown out of it: that would end the JVM. */
public final class Upcalls {
  // callback.cpp has these too.
  private static final long RETURNED = 0;
  private static final long HELD = 1;
  private static final long MAY_UNWIND = 2;
  private static final long MUST_UNWIND = 3;
  private static final long UNDEPLOYED = 4;
  private static final long LET_GO = -1;

  private static final long NO_CALLER = -1;
  private static final int MOST_SUPPRESSED = 8;
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final long STUB = UpcallStubs.of(MethodHandles.lookup(), "enter", 3, UNDEPLOYED);

  private Upcalls() {}

  /** Lets a library call Java. */
  public static void connect(NativeLibrary library) {
    Connections.add(library, STUB);
  }

  @SuppressWarnings("UnusedMethod") // The stub calls it.
  private static long enter(long target, long method, long slots) {
    ThreadState thread = null;
    Throwable earlier = null;
    try {
      thread = ThreadState.current();
      earlier = thread.beginCallback();
      long outcome = call(Callee.of(target), method, slots);
      thread.endCallback(earlier);
      return outcome;
    } catch (Throwable thrown) {
      return thread == null ? HELD : fail(thread, earlier, thrown);
    }
  }

  private static long call(Callee callee, long method, long slots) throws Throwable {
    if (method == LET_GO) {
      if (callee != null) {
        callee.letGo();
      }
      return RETURNED;
    }
    Object receiver = callee == null ? null : callee.receiver();
    if (receiver == null && callee != null && callee.mayOutliveObject()) {
      return HELD;
    }
    Upcall[] methods = receiver == null ? null : callee.methods();
    if (methods == null) {
      throw new IllegalStateException(
          "C++ called a Java object that has been collected: keep a reference to it, or say what"
              + " keeps it with a `keeps` rule");
    }
    methods[(int) method].call(callee, receiver, slots);
    return RETURNED;
  }

  /** The first exception of a native call is the one that its caller gets. */
  private static long fail(ThreadState thread, Throwable earlier, Throwable thrown) {
    long outcome = HELD;
    try {
      outcome = WALKER.walk(Upcalls::outcomeForCaller);
      if (outcome == NO_CALLER) {
        Traces.uncaught(thrown);
      } else if (earlier != null
          && earlier != thrown
          && earlier.getSuppressed().length < MOST_SUPPRESSED) {
        earlier.addSuppressed(thrown);
      }
    } catch (Throwable ignored) {
      // Memory or stack has run out, or the handler threw, which the JVM would ignore too.
    }
    thread.endCallback(earlier != null || outcome == NO_CALLER ? earlier : thrown);
    return outcome == NO_CALLER ? HELD : outcome;
  }

  /** Looking only now spares every call that does not fail from noting where it is. */
  private static long outcomeForCaller(Stream<StackWalker.StackFrame> stack) {
    Iterator<StackWalker.StackFrame> frames =
        stack.dropWhile(frame -> frame.getDeclaringClass() == Upcalls.class).iterator();
    if (!frames.hasNext()) {
      return NO_CALLER;
    }
    Class<?> caller = frames.next().getDeclaringClass();
    Member method = NativeLibrary.implementer.methodIn(caller);
    if (method == null) {
      return caller.getName().startsWith("org.cxxtract.internal.") ? HELD : NO_CALLER;
    }
    MethodInfo.Call call = method.info().call();
    if (call == null || !call.unwinds()) {
      return HELD;
    }
    return call.isVouched() ? MUST_UNWIND : MAY_UNWIND;
  }
}
