package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.families.SegmentConverter;
import org.cxxtract.internal.convert.families.VarargsConverter;
import org.cxxtract.internal.leaf.LeafCompiler;
import org.cxxtract.internal.leaf.Shortcut;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Scalar;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.platform.Arguments;

/** Writes the call itself: a downcall through a shared signature, or a leaf's own bytecode. */
final class NativeCall {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private final MethodInfo.Call call;
  private final List<Operand> segments = new ArrayList<>();
  private boolean mayFail;
  private boolean mayCallBack;
  private boolean pins;

  /** The local variable that says whether a virtual call took its shortcut, or -1. */
  private int tookShortcut = -1;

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

  NativeCall(MethodFrame frame) {
    this.frame = frame;
    call = frame.call;
    code = frame.code;
    builder = frame.builder;

    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.SEGMENT)) {
        segments.add(parameter);
      }
      pins |= parameter.has(Converter.Trait.PINNED);
    }
    if (call.isDirect()) {
      placeVarargs();
    }
  }

  /** Returns whether what has been written can return a failure. */
  boolean mayFail() {
    return mayFail;
  }

  boolean mayCallBack() {
    return mayCallBack;
  }

  /** Jumps if the call that was just made cannot have called back after all. */
  void ifTookShortcut(Label target) {
    if (tookShortcut >= 0 && !call.hasConstForm()) {
      builder.iload(tookShortcut).ifne(target);
    }
  }

  /** Tells the variable arguments which registers the fixed ones leave them. */
  private void placeVarargs() {
    int integers = frame.hasReceiver ? 1 : 0;
    int floats = 0;
    for (Operand parameter : frame.parameters) {
      if (parameter.converter instanceof VarargsConverter varargs) {
        parameter.converter = new VarargsConverter(varargs.use(), integers, floats);
      } else if (parameter.isFloating()) {
        floats++;
      } else {
        integers++;
      }
    }
  }

  /** Leaves the result's slot on the stack. The receiver and the buffer are locals, or -1. */
  void write(String symbol, int receiver, int buffer) {

    if (call.isDirect()) {
      if (buffer >= 0) {
        throw new LinkageError(frame.member + " needs a stub to return its result");
      }
      writeDirect(symbol, receiver);
      return;
    }
    List<Slot> integers = new ArrayList<>();
    if (receiver >= 0) {
      integers.add(Slot.in(receiver));
    }
    for (Operand parameter : frame.parameters) {
      integers.add(Slot.of(parameter));
    }
    if (buffer >= 0) {
      integers.add(Slot.in(buffer));
    }
    byte[] leaf = needsDowncall() ? null : frame.library.leaf(symbol);
    if (fits(leaf, integers)) {
      writeLeaf(leaf, integers);
      return;
    }
    Shortcut shortcut = shortcutOf(symbol);
    if (shortcut != null && shortcut.slot < 0) {
      writeShortCall(symbol, integers);
    } else if (shortcut != null && (shortcut.leaf == null || fits(shortcut.leaf, integers))) {
      writeVirtual(symbol, integers, shortcut);
    } else {
      writeStubCall(symbol, integers);
    }
  }

  /** Only a downcall saves errno, pins an array, and holds a segment's arena open. */
  private boolean needsDowncall() {
    return call.savesErrno() || pins || !segments.isEmpty();
  }

  private boolean fits(byte[] leaf, List<Slot> integers) {
    return leaf != null
        && !needsDowncall()
        && LeafCompiler.type(leaf).parameterCount() == integers.size();
  }

  private Shortcut shortcutOf(String symbol) {
    return symbol.equals(call.symbol()) ? frame.shortcut : frame.shortcutOf(symbol);
  }

  private void writeLeaf(byte[] leaf, List<Slot> integers) {
    frame.library.symbols();
    for (Slot slot : integers) {
      push(slot);
    }
    frame.body.callLeaf(code, leaf);
  }

  private void writeVirtual(String symbol, List<Slot> integers, Shortcut shortcut) {
    Label isOverridden = builder.newLabel();
    Label done = builder.newLabel();
    push(integers.getFirst());
    builder.loadConstant(shortcut.slot).loadConstant(shortcut.overrider);
    code.call(Shortcut.class, "reaches", boolean.class, long.class, int.class, long.class);
    tookShortcut = code.save(TypeKind.INT);
    builder.iload(tookShortcut).ifeq(isOverridden);
    if (shortcut.leaf != null) {
      writeLeaf(shortcut.leaf, integers);
    } else {
      writeShortCall(symbol, integers);
    }
    builder.goto_(done).labelBinding(isOverridden);
    writeStubCall(symbol, integers);
    builder.labelBinding(done);
  }

  private void writeShortCall(String symbol, List<Slot> integers) {
    // Only its callees were compared, and a stub that was rebuilt with other flags may throw.
    mayFail = true;
    if (needsDowncall() || integers.size() > Shortcut.SLOTS) {
      writeDowncall(symbol, integers, List.of(), features(/* isCritical= */ true));
      return;
    }
    frame.body.push(code, frame.library.find(symbol), MemorySegment.class);
    for (int i = 0; i < Shortcut.SLOTS; i++) {
      push(i < integers.size() ? integers.get(i) : Slot.ZERO);
    }
    code.call(
        Shortcut.class,
        "call",
        long.class,
        MemorySegment.class,
        long.class,
        long.class,
        long.class,
        long.class);
  }

  private void writeStubCall(String symbol, List<Slot> integers) {
    mayFail = true;
    if (!call.isCritical() && frame.hasReceiver) {
      frame.guard.prolong();
    }
    writeDowncall(symbol, integers, List.of(), features(call.isCritical()));
  }

  private static Set<Downcalls.Feature> features(boolean isCritical) {
    Set<Downcalls.Feature> features = new HashSet<>();
    if (isCritical) {
      features.add(Downcalls.Feature.CRITICAL);
    }
    return features;
  }

  private void writeDirect(String symbol, int receiver) {
    Arguments<Slot> arguments = new Arguments<>();
    if (receiver >= 0) {
      arguments.add(Slot.in(receiver), false);
    }
    Set<Downcalls.Feature> features = features(call.isCritical() || shortcutOf(symbol) != null);
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.IN_PLACE)) {
        throw new LinkageError(frame.member + " needs a stub to pass a class by value");
      }
      if (parameter.converter instanceof VarargsConverter) {
        features.add(Downcalls.Feature.VARIADIC);
        List<Slot> block = new ArrayList<>();
        for (int i = 0; i < VarargsConverter.SLOTS; i++) {
          block.add(Slot.at(parameter.slot, 8L * i));
        }
        arguments.addVarargs(block);
      } else {
        arguments.add(Slot.in(parameter.slot), parameter.isFloating());
      }
    }
    if (arguments.areVariadic()) {
      features.add(Downcalls.Feature.VARIADIC);
    }
    if (frame.result.isFloating()) {
      features.add(Downcalls.Feature.FLOAT_RESULT);
    }
    writeDowncall(symbol, arguments.integers(Slot.ZERO), arguments.floats(Slot.ZERO), features);
  }

  private void writeDowncall(
      String symbol, List<Slot> integers, List<Slot> floats, Set<Downcalls.Feature> features) {
    mayCallBack |= !features.contains(Downcalls.Feature.CRITICAL);
    if (integers.size() > Downcalls.MAX_SLOTS) {
      throw new LinkageError(frame.member + " has more than " + Downcalls.MAX_SLOTS + " arguments");
    }
    if (pins) {
      features.add(Downcalls.Feature.PINNING);
    }
    if (call.savesErrno()) {
      features.add(Downcalls.Feature.ERRNO);
    }
    int integerCount = Downcalls.roundUp(integers.size());
    int segmentCount = (segments.size() + 1) & ~1;
    // Where there is no room to pass the segments twice, they go in place of their addresses.
    boolean inPlace = integerCount + floats.size() + segmentCount > Downcalls.MAX_SLOTS;
    if (inPlace) {
      segmentCount = 0;
    }
    if (pins || inPlace) {
      features.add(Downcalls.Feature.ADDRESSES);
    }
    // Loading comes first, as it overlaps with the linking that LinkerThread began.
    MemorySegment function = frame.library.find(symbol);
    if (call.savesErrno()) {
      function = frame.library.symbols().clearingErrno(function, integerCount + floats.size());
    }
    MethodHandle handle = Downcalls.handle(integerCount, floats.size(), segmentCount, features);
    frame.body.push(code, handle, MethodHandle.class);
    frame.body.push(code, function, MemorySegment.class);
    if (call.savesErrno()) {
      code.call(ThreadState.class, "callState", MemorySegment.class);
    }
    pushFloats(Downcalls.FLOATS_COME_FIRST ? floats : List.of());
    for (int i = 0; i < integerCount; i++) {
      Slot slot = i < integers.size() ? integers.get(i) : Slot.ZERO;
      if (!inPlace || !pushSegmentOf(slot)) {
        pushInteger(slot, pins || inPlace);
      }
    }
    pushFloats(Downcalls.FLOATS_COME_FIRST ? List.of() : floats);
    for (int i = 0; i < segmentCount; i++) {
      code.loadOrNull(i < segments.size() ? segments.get(i).value : -1);
      code.call(SegmentConverter.class, "nativeSegmentOf", MemorySegment.class, Object.class);
    }
    MethodType type = handle.type();
    code.invoke(MethodHandle.class, "invokeExact", type.returnType(), type.parameterArray());
    code.toSlot(TypeKind.from(type.returnType()));
  }

  private void pushFloats(List<Slot> floats) {
    for (Slot slot : floats) {
      push(slot);
      code.fromSlot(TypeKind.DOUBLE);
    }
  }

  private boolean pushSegmentOf(Slot slot) {
    for (Operand segment : segments) {
      if (segment.slot == slot.local) {
        code.loadOrNull(segment.value);
        code.call(SegmentConverter.class, "nativeSegmentOf", MemorySegment.class, Object.class);
        push(slot);
        code.call(
            CallSupport.class, "segmentAt", MemorySegment.class, MemorySegment.class, long.class);
        return true;
      }
    }
    return false;
  }

  private void pushInteger(Slot slot, boolean asAddress) {
    if (slot.isSegment) {
      builder.aload(slot.local).checkcast(Code.describe(MemorySegment.class));
      return;
    }
    push(slot);
    if (asAddress) {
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
