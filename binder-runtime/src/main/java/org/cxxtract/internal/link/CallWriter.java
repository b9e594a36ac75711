package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.heap.HeapWatch;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.standard.Places;
import org.cxxtract.internal.type.Connections;
import org.cxxtract.internal.type.Failures;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/** Writes a method that calls a stub or a C function. */
final class CallWriter {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private final MethodInfo.Call call;

  // Local variables, or -1.
  private int isConst = -1;
  private int reserved = -1;
  private int buffer = -1;
  private int held = -1;

  CallWriter(MethodFrame frame) {
    this.frame = frame;
    call = frame.call;
    code = frame.code;
    builder = frame.builder;
  }

  void write() {
    NativeCall target = new NativeCall(frame);
    LifetimeWriter lifetimes = new LifetimeWriter(frame);
    if (frame.hasReceiver && !call.hasConstForm() && !call.isConst()) {
      frame.checkReceiverWritable();
    }
    if (call.isPerThread()) {
      code.call(CallSupport.class, "refuseVirtualThread", void.class);
    }
    // A plain value that is also moved into an argument is still in its slab as the receiver.
    int receiver = saveReceiverAddress();
    if (frame.hasReceiver && frame.member.info().dereferences()) {
      builder.aload(MethodFrame.SELF);
      code.call(Places.class, "checkAtElement", void.class, Wrapper.class);
    }
    SegmentWriter segments = new SegmentWriter(frame);
    segments.planCopies();
    acquireArguments(lifetimes);
    reserveResult();
    lifetimes.handOver();
    int slot = writeCall(target, lifetimes.handsOverReceiver() ? saveReceiverAddress() : receiver);
    if (target.mayCallBack()) {
      Label caughtUp = builder.newLabel();
      held = code.newNull();
      target.ifTookShortcut(caughtUp);
      code.call(HeapWatch.class, "catchUp", void.class);
      code.call(Connections.class, "takeHeld", Throwable.class);
      builder.astore(held).labelBinding(caughtUp);
    }
    if (target.mayFail()) {
      throwIfFailed(slot);
    }
    int returned = findReturned(slot, receiver);
    int lifted = lift(slot);
    updateArguments();
    lifetimes.attachContexts(lifted, slot, receiver);
    lifetimes.tie(lifted);
    VarargsWriter.keep(frame);
    followPlace(lifted, receiver);
    lifetimes.endKeeps(slot);
    if (returned >= 0) {
      Label isAnother = builder.newLabel();
      builder.aload(returned).ifnull(isAnother);
      builder.aload(returned).astore(lifted).labelBinding(isAnother);
    }
    publishArguments();
    if (held >= 0) {
      builder.aload(held);
      code.call(Failures.class, "throwIfAny", void.class, Throwable.class);
    }
    // Only now, since C++ has kept whatever the call was to keep.
    frame.checkFences();
    segments.checkFences();
    if (lifted >= 0) {
      frame.finish(lifted);
    } else if (frame.result.kind != TypeKind.VOID) {
      builder.lload(slot);
      code.narrow(frame.result.converter.scalar());
      code.fromSlot(frame.result.kind);
    }
  }

  private void followPlace(int lifted, int receiver) {
    String stub = frame.member.info().within();
    if (stub == null || lifted < 0 || receiver < 0) {
      return;
    }
    builder.aload(lifted).aload(MethodFrame.SELF).lload(receiver);
    frame.body.push(code, frame.library.find(stub), MemorySegment.class);
    CppType type = frame.result.info.type();
    code.call(
        Places.class,
        type == null || type.isBase() ? "limit" : "lend",
        void.class,
        Object.class,
        Wrapper.class,
        long.class,
        MemorySegment.class);
  }

  /** Checks every argument before it holds any that holding could move. */
  private void acquireArguments(LifetimeWriter lifetimes) {
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.LATE)) {
        frame.pushConverter(parameter);
        builder.aload(parameter.value);
        code.invoke(Converter.class, "check", void.class, Object.class);
      } else {
        frame.acquire(parameter);
        shareCopyWithSameArray(parameter);
      }
    }
    LengthWriter lengths = new LengthWriter(frame);
    lengths.checkWhatIsHeld();
    lengths.checkIndexes();
    lifetimes.checkPointers();
    lifetimes.checkHandOver();
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.LATE)) {
        lifetimes.checkMove(parameter);
        frame.acquire(parameter);
      }
    }
    lengths.checkWhatIsHeld();
    lengths.checkProducts();
  }

  /**
   * Returns the local variable with the operand that the result is, or with null; or -1 if it can
   * be none. If it is one, the slot becomes 0, so that no wrapper is made.
   */
  private int findReturned(int slot, int receiver) {
    int returned = -1;
    for (int i = frame.hasReceiver ? -1 : 0; i < frame.parameters.size(); i++) {
      if (returned < 0 && frame.member.operand(i).isReturned()) {
        Label isAnother = builder.newLabel();
        builder.aload(i < 0 ? MethodFrame.SELF : frame.parameters.get(i).value);
        builder.aload(i < 0 ? MethodFrame.SELF : frame.parameters.get(i).held);
        builder.lload(i < 0 ? receiver : frame.parameters.get(i).slot).lload(slot);
        builder.ldc(frame.member.descriptor().returnType());
        code.call(
            CallSupport.class,
            "ifReturned",
            Object.class,
            Object.class,
            Object.class,
            long.class,
            long.class,
            Class.class);
        returned = code.save(TypeKind.REFERENCE);
        builder.aload(returned).ifnull(isAnother);
        builder.lconst_0().lstore(slot).labelBinding(isAnother);
      }
    }
    return returned;
  }

  /** One array passed twice must be one array to C++ too. */
  private void shareCopyWithSameArray(Operand parameter) {
    for (Operand earlier : frame.parameters.subList(0, parameter.index)) {
      if (isCopied(parameter)
          && isCopied(earlier)
          && earlier.converter.pointee() == parameter.converter.pointee()
          && earlier.converter.sharesCopyWith(parameter.converter)) {
        Label distinct = builder.newLabel();
        builder.aload(earlier.value).aload(parameter.value).if_acmpne(distinct);
        // The copy that C++ may write to is the one with a fence.
        if (parameter.has(Converter.Trait.UPDATES)) {
          builder.lload(parameter.slot).lstore(earlier.slot);
        } else {
          builder.lload(earlier.slot).lstore(parameter.slot);
        }
        builder.labelBinding(distinct);
      }
    }
  }

  private static boolean isCopied(Operand operand) {
    return operand.converter.pointee() != null && !operand.converter.use().retained();
  }

  private void reserveResult() {
    if (frame.result.has(Converter.Trait.IN_PLACE)) {
      frame.pushConverter(frame.result);
      code.invoke(Converter.class, "reserve", Handle.class);
      reserved = code.save(TypeKind.REFERENCE);
      builder.aload(reserved);
      code.addressOfHandle();
      buffer = code.save(TypeKind.LONG);
    } else if (frame.result.has(Converter.Trait.BUFFERED)) {
      frame.pushConverter(frame.result);
      frame.pushScratch();
      code.invoke(Converter.class, "buffer", long.class, Scratch.class);
      buffer = code.save(TypeKind.LONG);
    }
  }

  private int saveReceiverAddress() {
    if (!frame.hasReceiver && !frame.body.target.isLoose()) {
      return -1;
    }
    frame.pushReceiverAddress();
    return code.save(TypeKind.LONG);
  }

  private int writeCall(NativeCall target, int receiver) {
    if (!call.hasConstForm()) {
      target.write(call.symbol(), receiver, buffer);
      return code.save(TypeKind.LONG);
    }
    findConstness();
    Label constForm = builder.newLabel();
    Label done = builder.newLabel();
    builder.iload(isConst).ifne(constForm);
    target.write(call.symbol(), receiver, buffer);
    builder.goto_(done).labelBinding(constForm);
    target.write(call.whenConst(), receiver, buffer);
    builder.labelBinding(done);
    return code.save(TypeKind.LONG);
  }

  private void findConstness() {
    code.loadOrNull(frame.hasReceiver && !call.isConst() ? MethodFrame.SELF : -1);
    code.call(Handle.class, "isReadOnly", boolean.class, Object.class);
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.MUTATES)) {
        builder.aload(parameter.held);
        code.call(Handle.class, "isReadOnly", boolean.class, Object.class);
        builder.ior();
      }
    }
    isConst = code.save(TypeKind.INT);
  }

  /** What C++ wrote to its arguments before it threw is theirs, as it would be in C++. */
  private void throwIfFailed(int slot) {
    Label succeeded = builder.newLabel();
    frame.body.push(code, frame.library, NativeLibrary.class);
    builder.lload(slot);
    code.call(Failures.class, "of", Throwable.class, NativeLibrary.class, long.class);
    int failure = code.save(TypeKind.REFERENCE);
    builder.aload(failure).ifnull(succeeded);
    updateArguments();
    publishArguments();
    // Filled in here, the trace starts at the header's line.
    builder.aload(failure);
    code.invoke(Throwable.class, "fillInStackTrace", Throwable.class);
    code.loadOrNull(held);
    code.call(Failures.class, "first", Throwable.class, Throwable.class, Throwable.class);
    builder.athrow().labelBinding(succeeded);
  }

  /** Returns the local variable with the lifted result, or -1 for a primitive or none. */
  private int lift(int slot) {
    if (frame.result.isPrimitive() || reserved >= 0) {
      return reserved;
    }
    int lifted = code.newNull();
    Label done = builder.newLabel();
    if (frame.result.has(Converter.Trait.VIEW)) {
      // Tested here, null has a profile for each method, and most methods' results never are.
      builder.lload(slot).lconst_0().lcmp().ifeq(done);
      liftView(slot);
    } else {
      frame.pushConverter(frame.result);
      builder.lload(slot);
      if (buffer >= 0) {
        builder.lload(buffer);
      } else {
        builder.lconst_0();
      }
      frame.pushResultLength();
      code.invoke(Converter.class, "lift", Object.class, long.class, long.class, long.class);
    }
    builder.astore(lifted);
    if (call.hasConstForm()) {
      builder.aload(lifted).iload(isConst);
      code.call(Handle.class, "restrict", void.class, Object.class, boolean.class);
    }
    builder.labelBinding(done);
    return lifted;
  }

  private void liftView(int slot) {
    frame.pushConverter(frame.result);
    builder.lload(slot);
    code.invoke(Converter.class, "view", Handle.class, long.class);
    builder.dup();
    if (frame.hasReceiver && givesPlainConstant()) {
      builder.aload(MethodFrame.SELF);
      code.invoke(Handle.class, "noteGenerationOrShare$", void.class, Wrapper.class);
    } else {
      code.invoke(Handle.class, "noteGeneration$", void.class);
    }
  }

  /** Such a result is mostly a field of the receiver, and as a field it cannot end before that. */
  private boolean givesPlainConstant() {
    CppType type = frame.result.info.type();
    Class<?> named = frame.result.converter.use().named();
    return type != null
        && type.isReference()
        && type.isTargetConst()
        && NativeType.of(named != null ? named : frame.member.type(-1).raw()).isPlain();
  }

  private void updateArguments() {
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.UPDATES)) {
        frame.pushConverter(parameter);
        builder.aload(parameter.value).aload(parameter.held).lload(parameter.slot);
        code.invoke(
            Converter.class, "update", Object.class, Object.class, Object.class, long.class);
        parameter.back = code.save(TypeKind.REFERENCE);
      }
    }
  }

  private void publishArguments() {
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.RETURNS_OBJECT)) {
        frame.pushConverter(parameter);
        builder.aload(parameter.held);
        code.invoke(Converter.class, "publish", void.class, Object.class);
      }
    }
  }
}
