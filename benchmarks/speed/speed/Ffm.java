package speed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static speed.Shim.link;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The operations through FFM by hand, with an arena for each call and no lifetime checks. */
public class Ffm extends Inputs {
  private static final long CAPACITY = 256;
  private static final int REPEATS = 1000;
  private static final MemoryLayout POINT =
      MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE);
  private static final MemoryLayout TEXT =
      ADDRESS.withTargetLayout(MemoryLayout.sequenceLayout(Integer.MAX_VALUE, JAVA_BYTE));
  private static final MemoryLayout VECTOR =
      ADDRESS.withTargetLayout(MemoryLayout.sequenceLayout(2, JAVA_FLOAT));

  private static final MethodHandle ADD = link("Add", JAVA_INT, JAVA_INT, JAVA_INT);
  private static final MethodHandle SUBTRACT = link("Subtract", JAVA_INT, JAVA_INT, JAVA_INT);
  private static final MethodHandle GREATEST_DIVISOR =
      link("GreatestDivisor", JAVA_INT, JAVA_INT, JAVA_INT);
  private static final MethodHandle NEW_COUNTER = link("NewCounter", ADDRESS, JAVA_INT);
  private static final MethodHandle DELETE_COUNTER = link("DeleteCounter", null, ADDRESS);
  private static final MethodHandle COUNT = link("Count", JAVA_INT, ADDRESS);
  private static final MethodHandle STEP =
      link("Step", ADDRESS.withTargetLayout(JAVA_INT), ADDRESS);
  private static final MethodHandle PLUS = link("Plus", JAVA_INT, ADDRESS, JAVA_INT);
  private static final MethodHandle TIMES = link("Times", JAVA_INT, ADDRESS, JAVA_INT);
  private static final MethodHandle POINT_AT = link("PointAt", POINT, JAVA_DOUBLE);
  private static final MethodHandle MEASURE = link("Measure", JAVA_INT, ADDRESS);
  private static final MethodHandle TITLE = link("Title", null, ADDRESS, JAVA_LONG);
  private static final MethodHandle SUM = link("Sum", JAVA_DOUBLE, ADDRESS, JAVA_LONG);
  private static final MethodHandle SUM_REPEATEDLY =
      link("SumRepeatedly", JAVA_DOUBLE, JAVA_LONG, JAVA_INT);
  private static final MethodHandle EMIT = link("Emit", JAVA_INT, ADDRESS, JAVA_INT);
  private static final MethodHandle FAIL = link("Fail", JAVA_BOOLEAN, ADDRESS, JAVA_LONG);
  private static final MethodHandle FIRST_CHILD = link("FirstChild", ADDRESS, ADDRESS);
  private static final MethodHandle NEXT_SIBLING = link("NextSibling", ADDRESS, ADDRESS);
  private static final MethodHandle NAME = link("Name", TEXT, ADDRESS);
  private static final MethodHandle ATTRIBUTE = link("Attribute", TEXT, ADDRESS, ADDRESS);
  private static final MethodHandle NEXT_BODY = link("NextBody", ADDRESS, ADDRESS);
  private static final MethodHandle POSITION = link("Position", VECTOR, ADDRESS);
  private static final MethodHandle VELOCITY = link("Velocity", VECTOR, ADDRESS);
  private static final MethodHandle GET =
      link("Get", JAVA_BOOLEAN, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG);

  private final MemorySegment counter = make(NEW_COUNTER, 7);
  private final MemorySegment step = make(STEP, counter);
  private final MemorySegment listener = upcall();

  @Benchmark
  public int inlineFunction() throws Throwable {
    return (int) ADD.invokeExact(first, second);
  }

  @Benchmark
  public int inlineGetter() throws Throwable {
    return (int) COUNT.invokeExact(counter);
  }

  @Benchmark
  public int field() {
    return step.get(JAVA_INT, 0);
  }

  @Benchmark
  public int virtualCall() throws Throwable {
    return (int) PLUS.invokeExact(counter, first);
  }

  @Benchmark
  public int virtualInline() throws Throwable {
    return (int) TIMES.invokeExact(counter, first);
  }

  @Benchmark
  public int outOfLineCall() throws Throwable {
    return (int) SUBTRACT.invokeExact(first, second);
  }

  @Benchmark
  public int longCall() throws Throwable {
    return (int) GREATEST_DIVISOR.invokeExact(first, second);
  }

  @Benchmark
  public void constructAndClose() throws Throwable {
    DELETE_COUNTER.invokeExact((MemorySegment) NEW_COUNTER.invokeExact(first));
  }

  @Benchmark
  public double smallStruct() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      var point = (MemorySegment) POINT_AT.invokeExact((SegmentAllocator) arena, (double) first);
      return point.get(JAVA_DOUBLE, 0) + point.get(JAVA_DOUBLE, 8) + point.get(JAVA_DOUBLE, 16);
    }
  }

  @Benchmark
  public int stringIn() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      return (int) MEASURE.invokeExact(arena.allocateFrom(text));
    }
  }

  @Benchmark
  public String stringOut() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment buffer = arena.allocate(CAPACITY);
      TITLE.invokeExact(buffer, CAPACITY);
      return buffer.getString(0);
    }
  }

  @Benchmark
  public double arrayIn() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      return (double)
          SUM.invokeExact(arena.allocateFrom(JAVA_DOUBLE, values), (long) values.length);
    }
  }

  @Benchmark
  @OperationsPerInvocation(REPEATS)
  public double bareLoop() throws Throwable {
    return (double) SUM_REPEATEDLY.invokeExact((long) values.length, REPEATS);
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public int callback() throws Throwable {
    return (int) EMIT.invokeExact(listener, EVENTS);
  }

  @Benchmark
  public String throwAndCatch() throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment message = arena.allocate(CAPACITY);
      if ((boolean) FAIL.invokeExact(message, CAPACITY)) {
        throw new IllegalStateException(message.getString(0));
      }
      return null;
    } catch (IllegalStateException failure) {
      return failure.getMessage();
    }
  }

  @Benchmark
  public int walkXml(Xml xml) throws Throwable {
    int length = 0;
    var item = (MemorySegment) FIRST_CHILD.invokeExact(xml.root);
    for (; item.address() != 0; item = (MemorySegment) NEXT_SIBLING.invokeExact(item)) {
      try (Arena arena = Arena.ofConfined()) {
        var name = (MemorySegment) NAME.invokeExact(item);
        var id = (MemorySegment) ATTRIBUTE.invokeExact(item, arena.allocateFrom("id"));
        length += name.getString(0).length() + id.getString(0).length();
      }
    }
    return length;
  }

  @Benchmark
  public float readBodies(Bodies bodies) throws Throwable {
    float total = 0;
    MemorySegment body = bodies.first;
    for (; body.address() != 0; body = (MemorySegment) NEXT_BODY.invokeExact(body)) {
      var position = (MemorySegment) POSITION.invokeExact(body);
      var velocity = (MemorySegment) VELOCITY.invokeExact(body);
      total +=
          position.get(JAVA_FLOAT, 0)
              + position.get(JAVA_FLOAT, 4)
              + velocity.get(JAVA_FLOAT, 0)
              + velocity.get(JAVA_FLOAT, 4);
    }
    return total;
  }

  @Benchmark
  public String storeGet(Store store) throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment value = arena.allocate(CAPACITY);
      var found =
          (boolean) GET.invokeExact(store.db, arena.allocateFrom(nextKey()), value, CAPACITY);
      return found ? value.getString(0) : null;
    }
  }

  private static MemorySegment make(MethodHandle function, Object... arguments) {
    try {
      return (MemorySegment) function.invokeWithArguments(arguments);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  static int onEvent(int event) {
    return event + 1;
  }

  private static MemorySegment upcall() {
    var type = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
    try {
      var target = MethodHandles.lookup().findStatic(Ffm.class, "onEvent", type.toMethodType());
      return Linker.nativeLinker().upcallStub(target, type, Arena.global());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @State(Scope.Thread)
  public static class Xml {
    final MemorySegment root = make(link("SampleRoot", ADDRESS));
  }

  @State(Scope.Thread)
  public static class Bodies {
    final MemorySegment first = make(link("SampleBodies", ADDRESS));
  }

  @State(Scope.Thread)
  public static class Store {
    final MemorySegment db = make(link("SampleStore", ADDRESS));
  }
}
