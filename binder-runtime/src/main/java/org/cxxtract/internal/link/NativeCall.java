package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.families.VarargsConverter;
import org.cxxtract.internal.leaf.LeafCompiler;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.meta.RawAnnotation;

/** Writes the call itself: a downcall through a shared signature, or a leaf's own bytecode. */
final class NativeCall {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private final RawAnnotation call;
  private final boolean isDirect;
  private final List<Operand> segments = new ArrayList<>();
  private boolean leavesJava;
  private boolean pins;

  /** A slot in a local variable, at an offset from the address in one, or as the segment in one. */
  private record Slot(int local, long offset, boolean isSegment) {
    static final Slot ZERO = in(-1);

    static Slot in(int local) {
      return at(local, -1);
    }

    static Slot at(int local, long offset) {
      return new Slot(local, offset, false);
    }

    static Slot of(Operand parameter) {
      return parameter.has(Converter.Trait.PINNED)
          ? new Slot(parameter.held, -1, true)
          : in(parameter.slot);
    }
  }

  NativeCall(MethodFrame frame, RawAnnotation call) {
    this.frame = frame;
    this.call = call;
    code = frame.code;
    builder = frame.builder;
    isDirect = call.flag("direct");
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.SEGMENT)) {
        segments.add(parameter);
      }
      pins |= parameter.has(Converter.Trait.PINNED);
    }
    if (isDirect) {
      placeVarargs();
    }
  }

  /** Returns whether what has been written can return a failure. */
  boolean mayFail() {
    return leavesJava && !isDirect;
  }

  boolean mayCallBack() {
    return leavesJava && !call.flag("critical");
  }

  /** Tells the variable arguments which registers the fixed ones leave them. */
  private void placeVarargs() {
    int integers = frame.hasReceiver ? 1 : 0;
    int floats = 0;
    for (Operand parameter : frame.parameters) {
      if (parameter.converter instanceof VarargsConverter varargs) {
        parameter.converter =
            new VarargsConverter(
                varargs.use(),
                Math.max(0, Downcalls.INTEGER_REGISTERS - integers),
                Math.min(floats, Downcalls.FLOAT_REGISTERS));
      } else if (parameter.isFloating()) {
        floats++;
      } else {
        integers++;
      }
    }
  }

  /** Leaves the result's slot on the stack. The receiver and the buffer are locals, or -1. */
  void write(String symbol, int receiver, int buffer) {
    List<Slot> integers = new ArrayList<>();
    if (receiver >= 0) {
      integers.add(Slot.in(receiver));
    }
    if (isDirect) {
      if (buffer >= 0) {
        throw new LinkageError(frame.member + " needs a stub to return its result");
      }
      writeDirect(symbol, integers);
      return;
    }
    for (Operand parameter : frame.parameters) {
      integers.add(Slot.of(parameter));
    }
    if (buffer >= 0) {
      integers.add(Slot.in(buffer));
    }
    // Only a downcall saves errno, pins an array, and holds a segment's arena open.
    byte[] leaf =
        call.flag("errno") || pins || !segments.isEmpty() ? null : frame.library.leaf(symbol);
    if (leaf != null && LeafCompiler.type(leaf).parameterCount() == integers.size()) {
      frame.library.symbols();
      for (Slot slot : integers) {
        push(slot);
      }
      frame.body.callLeaf(code, leaf);
    } else {
      writeDowncall(symbol, integers, List.of(), new HashSet<>());
    }
  }

  /** Integers and floats fill their own registers, and what is left goes on the stack in order. */
  private void writeDirect(String symbol, List<Slot> integers) {
    List<Slot> floats = new ArrayList<>();
    List<Slot> stack = new ArrayList<>();
    Set<Downcalls.Feature> features = new HashSet<>();
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.IN_PLACE)) {
        throw new LinkageError(frame.member + " needs a stub to pass a class by value");
      }
      if (parameter.converter instanceof VarargsConverter) {
        features.add(Downcalls.Feature.VARIADIC);
        while (floats.size() < Downcalls.FLOAT_REGISTERS) {
          floats.add(Slot.at(parameter.slot, 8L * floats.size()));
        }
        for (int i = 0; i < VarargsConverter.INTEGERS; i++) {
          Slot slot = Slot.at(parameter.slot, VarargsConverter.INTEGERS_OFFSET + 8L * i);
          (integers.size() < Downcalls.INTEGER_REGISTERS ? integers : stack).add(slot);
        }
      } else if (parameter.isFloating()) {
        (floats.size() < Downcalls.FLOAT_REGISTERS ? floats : stack).add(Slot.in(parameter.slot));
      } else {
        (integers.size() < Downcalls.INTEGER_REGISTERS ? integers : stack)
            .add(Slot.in(parameter.slot));
      }
    }
    while (!stack.isEmpty() && integers.size() < Downcalls.INTEGER_REGISTERS) {
      integers.add(Slot.ZERO);
    }
    integers.addAll(stack);
    if (!floats.isEmpty()) {
      features.add(Downcalls.Feature.FLOATS);
    }
    if (frame.result.isFloating()) {
      features.add(Downcalls.Feature.FLOAT_RESULT);
    }
    writeDowncall(symbol, integers, floats, features);
  }

  private void writeDowncall(
      String symbol, List<Slot> integers, List<Slot> floats, Set<Downcalls.Feature> features) {
    leavesJava = true;
    if (integers.size() > Downcalls.MAX_SLOTS) {
      throw new LinkageError(frame.member + " has more than " + Downcalls.MAX_SLOTS + " arguments");
    }
    if (call.flag("critical")) {
      features.add(Downcalls.Feature.CRITICAL);
    }
    if (pins) {
      features.add(Downcalls.Feature.PINNING);
    }
    if (call.flag("errno")) {
      features.add(Downcalls.Feature.ERRNO);
    }
    int integerCount = Downcalls.roundUp(integers.size());
    int segmentCount = (segments.size() + 1) & ~1;
    // Loading comes first, as it overlaps with the linking that Downcalls.prepare began.
    MemorySegment function = frame.library.find(symbol);
    MethodHandle handle = Downcalls.handle(integerCount, segmentCount, features);
    frame.body.push(code, handle, MethodHandle.class);
    frame.body.push(code, function, MemorySegment.class);
    if (call.flag("errno")) {
      code.call(ThreadState.class, "callState", MemorySegment.class);
    }
    for (int i = 0; i < integerCount; i++) {
      pushInteger(i < integers.size() ? integers.get(i) : Slot.ZERO);
    }
    for (int i = 0; !floats.isEmpty() && i < Downcalls.FLOAT_REGISTERS; i++) {
      push(i < floats.size() ? floats.get(i) : Slot.ZERO);
      code.fromSlot(TypeKind.DOUBLE);
    }
    for (int i = 0; i < segmentCount; i++) {
      code.loadOrNull(i < segments.size() ? segments.get(i).value : -1);
      code.call(CallSupport.class, "orNull", MemorySegment.class, MemorySegment.class);
    }
    MethodType type = handle.type();
    code.invoke(MethodHandle.class, "invokeExact", type.returnType(), type.parameterArray());
    code.toSlot(TypeKind.from(type.returnType()));
  }

  private void pushInteger(Slot slot) {
    if (slot.isSegment) {
      builder.aload(slot.local).checkcast(Code.describe(MemorySegment.class));
      return;
    }
    push(slot);
    if (pins) {
      code.call(CallSupport.class, "asSegment", MemorySegment.class, long.class);
    }
  }

  private void push(Slot slot) {
    if (slot.local < 0) {
      builder.lconst_0();
      return;
    }
    builder.lload(slot.local);
    if (slot.offset >= 0) {
      builder.loadConstant(slot.offset).ladd();
      code.read(Scalar.INT64);
    }
  }
}
