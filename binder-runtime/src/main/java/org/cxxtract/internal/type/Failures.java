package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.CppException;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Memory;

/** Turns what a stub caught into a Java exception. The record's layout is in failure.h. */
public final class Failures {
  private static final long MARK = 0x7FF5;
  private static final long TYPE_NAME = 0;
  private static final long MESSAGE = 8;

  /** Demangled names, by the address of the mangled one. */
  private static final Map<Long, String> NAMES = new ConcurrentHashMap<>();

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
    long slot = Downcalls.call(stub, argument, 0);
    Throwable failure = of(library, slot);
    throwIfAny(ThreadState.takeHeld());
    if (failure != null) {
      throw Traces.unchecked(Traces.trim(failure.fillInStackTrace()));
    }
    return slot;
  }

  private static Throwable claim(NativeLibrary library, long slot) {
    long record = library.callSupport("cxxtract_claim", slot, 0);
    if (record == 0) {
      return null;
    }
    try {
      return translate(library, record);
    } finally {
      library.callSupport("cxxtract_discard", record, 0);
    }
  }

  private static CppException translate(NativeLibrary library, long record) {
    String type = typeName(library, Memory.getLong(record + TYPE_NAME));
    long message = Memory.getLong(record + MESSAGE);
    return new CppException(
        message == 0 ? "C++ threw a value of type " + type : text(message), type);
  }

  private static String typeName(NativeLibrary library, long mangled) {
    if (mangled == 0) {
      return "unknown";
    }
    String name = NAMES.get(mangled);
    if (name == null) {
      long demangled = library.callSupport("cxxtract_demangle", mangled, 0);
      name = text(demangled == 0 ? mangled : demangled).replace("std::__cxx11::", "std::");
      library.free(demangled);
      NAMES.put(mangled, name);
    }
    return name;
  }

  /** Reads a message leniently, since a fault in it must not hide the failure. */
  static String text(long address) {
    return new String(Memory.bytes(address, Memory.stringLength(address)), StandardCharsets.UTF_8);
  }
}
