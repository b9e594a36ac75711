package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import org.cxxtract.CppException;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Memory;

/** Turns what a stub caught into a Java exception. The record's layout is in failure.h. */
public final class Failures {
  private static final long MARK = 0x7FF5;
  private static final long TYPE = 0;
  private static final long MESSAGE = 8;
  private static final long OBJECT = 16;
  private static final long CAUSE = 24;
  private static final String ASSERTION = "cxxtract::AssertionFailed";

  private Failures() {}

  /** Returns the exception that a stub's result stands for, without a stack trace, or null. */
  public static Throwable of(NativeLibrary library, long slot) {
    return slot >>> 48 == MARK ? claim(library, slot) : null;
  }

  /** Returns what a failed call throws: a callback's exception came first, and so is the cause. */
  public static Throwable first(Throwable failure, Throwable held) {
    return held != null ? held : failure;
  }

  public static void throwIfAny(Throwable thrown) {
    if (thrown != null) {
      throw Traces.unchecked(thrown);
    }
  }

  /** Calls a stub on the binder's own behalf, and throws what it or a callback threw. */
  static long call(NativeLibrary library, MemorySegment stub, long argument) {
    return call(library, stub, argument, 0);
  }

  static long call(NativeLibrary library, MemorySegment stub, long first, long second) {
    long slot = Downcalls.call(stub, first, second);
    Throwable failure = of(library, slot);
    throwIfAny(Connections.takeHeld());
    if (failure != null) {
      throw Traces.unchecked(Traces.trim(failure.fillInStackTrace()));
    }
    return slot;
  }

  private static Throwable claim(NativeLibrary library, long slot) {
    long record = library.callSupport("cxxtract_claim", slot, 0);
    return record == 0 ? null : translate(library, record);
  }

  /** Takes over a record, and those of its causes. */
  private static Throwable translate(NativeLibrary library, long record) {
    long cause = Memory.getLong(record + CAUSE);
    Throwable failure = exceptionOf(library, record);
    return cause == 0 ? failure : failure.initCause(translate(library, cause));
  }

  private static Throwable exceptionOf(NativeLibrary library, long record) {
    long info = Memory.getLong(record + TYPE);
    long object = Memory.getLong(record + OBJECT);
    ThrownType type = ThrownType.of(library, info, object);
    long text = Memory.getLong(record + MESSAGE);
    String message = text == 0 ? "C++ threw a value of type " + type.name() : Memory.text(text);
    Destructor discard = new Discard(library, record);
    boolean isAssertion = type.name().equals(ASSERTION);
    // Java has no class in which to look at one of the standard library's.
    if (isAssertion || (type.bound() == null && text != 0 && type.name().startsWith("std::"))) {
      discard.destroy(object);
      return isAssertion ? new AssertionError(message) : new CppException(message, type.name());
    }
    Handle owner = new Handle(object);
    if (type.bound() != null) {
      Wrapper wrapper = NativeType.wrap(type.bound().prototype(), object + type.offset());
      wrapper.offsetInWhole = (int) type.offset();
      owner = wrapper;
    }
    Ownership.own(owner, discard);
    ThrownObject thrown = new ThrownObject(owner, info, object, type.name());
    return type.bound() == null
        ? new CppException(message, type.name(), thrown)
        : ExceptionClass.make(type.bound(), message, thrown);
  }

  private record Discard(NativeLibrary library, long record) implements Destructor {
    @Override
    public void destroy(long address) {
      library.callSupport("cxxtract_discard", record, 0);
    }
  }
}
