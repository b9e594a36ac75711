package org.cxxtract.internal.memory;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.internal.Traces;

/**
 * The few signatures through which every native function is called, since each one costs
 * milliseconds to make. C's conventions let a caller pass more arguments than the callee reads.
 */
public final class Downcalls {

  /** The most arguments that a method handle has room for, besides the linker's own. */
  public static final int MAX_SLOTS = 122;

  /** Whether a signature's doubles come before its integers, where registers go by position. */
  public static final boolean FLOATS_COME_FIRST = CLibrary.IS_WINDOWS;

  /** With more, Java's own convention passes some on the stack. */
  private static final int FEWEST_INTEGERS = 4;

  private static final Map<List<Object>, MethodHandle> HANDLES = new ConcurrentHashMap<>();

  /** What a signature may have besides integers. */
  public enum Feature {
    FLOAT_RESULT,
    CRITICAL,
    /** Every integer is a segment. */
    ADDRESSES,
    /** Critical, with addresses that may be of the Java heap. */
    PINNING,
    /** A segment for {@code errno} comes before the integers. */
    ERRNO,
    VARIADIC
  }

  private static final class Basic {
    static final MethodHandle HANDLE = linkBasic();
  }

  private Downcalls() {}

  static MethodHandle linkBasic() {
    return handle(FEWEST_INTEGERS, 0, 0, Set.of());
  }

  /** Returns the number of integers in the smallest shared signature that has this many. */
  public static int roundUp(int integers) {
    if (integers <= FEWEST_INTEGERS) {
      return FEWEST_INTEGERS;
    }
    int rounded = 6;
    while (rounded < integers) {
      rounded = rounded * 2 + 2;
    }
    return rounded > 62 ? integers : rounded;
  }

  /**
   * Returns a handle that takes the function and then its arguments. Segments come last, only so
   * that the linker holds their arenas open during the call.
   */
  @SuppressWarnings("restricted")
  public static MethodHandle handle(int integers, int floats, int segments, Set<Feature> features) {
    List<Object> key = List.of(integers, floats, segments, Set.copyOf(features));
    MethodHandle handle = HANDLES.get(key);
    if (handle == null) {
      List<MemoryLayout> layouts = new ArrayList<>();
      boolean addresses = features.contains(Feature.ADDRESSES);
      layouts.addAll(
          Collections.nCopies(integers, addresses ? ValueLayout.ADDRESS : ValueLayout.JAVA_LONG));
      layouts.addAll(
          FLOATS_COME_FIRST ? 0 : integers, Collections.nCopies(floats, ValueLayout.JAVA_DOUBLE));
      layouts.addAll(Collections.nCopies(segments, ValueLayout.ADDRESS));
      MemoryLayout result =
          features.contains(Feature.FLOAT_RESULT) ? ValueLayout.JAVA_DOUBLE : ValueLayout.JAVA_LONG;
      FunctionDescriptor descriptor =
          FunctionDescriptor.of(result, layouts.toArray(new MemoryLayout[0]));
      handle = Linker.nativeLinker().downcallHandle(descriptor, options(features));
      HANDLES.put(key, handle);
    }
    return handle;
  }

  private static Linker.Option[] options(Set<Feature> features) {
    List<Linker.Option> options = new ArrayList<>();
    if (features.contains(Feature.CRITICAL)) {
      options.add(Linker.Option.critical(features.contains(Feature.PINNING)));
    }
    if (features.contains(Feature.ERRNO)) {
      options.add(Linker.Option.captureCallState("errno"));
    }
    if (features.contains(Feature.VARIADIC)) {
      options.add(Linker.Option.firstVariadicArg(0));
    }
    return options.toArray(new Linker.Option[0]);
  }

  /** Calls a function of at most two integers or pointers. */
  public static long call(MemorySegment function, long first, long second) {
    return call(function, first, second, 0, 0);
  }

  public static long call(
      MemorySegment function, long first, long second, long third, long fourth) {
    try {
      return (long) Basic.HANDLE.invokeExact(function, first, second, third, fourth);
    } catch (Throwable failure) {
      throw Traces.unchecked(failure);
    }
  }
}
