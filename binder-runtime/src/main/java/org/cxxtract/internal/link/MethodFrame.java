package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.convert.families.PinnedArrayConverter;
import org.cxxtract.internal.convert.families.ScalarConverter;
import org.cxxtract.internal.leaf.Shortcut;
import org.cxxtract.internal.life.GarbageInbox;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.ObjectType;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Special;

/** Writes what every native method has: its operands, its guards, and the cleanup after it. */
final class MethodFrame {

  static final int SELF = 0;

  final Code code;
  final CodeBuilder builder;
  final Member member;

  /** Null unless it calls a function. */
  final MethodInfo.Call call;

  final NativeLibrary library;
  final BodyClass body;
  final List<Operand> parameters = new ArrayList<>();

  /** Whether it has a receiver to guard. A loose one needs none of that. */
  final boolean hasReceiver;

  /** That of its call's first form, or null. */
  final Shortcut shortcut;

  Operand result;
  private int scratch = -1;
  private int mark;

  /** Null unless it has a receiver. */
  ReceiverGuard guard;

  MethodFrame(BodyClass body, Code code) {
    this.body = body;
    this.code = code;
    builder = code.builder;
    member = body.target.member();
    library = body.target.home();
    call = member.info().call();
    hasReceiver =
        body.target.receiver() != null
            && !body.target.isLoose()
            && (call != null ? call.hasReceiver() : member.info().field() != null);
    shortcut = call == null ? null : shortcutOf(call.symbol());
  }

  Shortcut shortcutOf(String symbol) {
    byte[] record = call.isCritical() ? null : library.leaf(Shortcut.MARK + symbol);
    return record == null ? null : Shortcut.check(record, library.symbols());
  }

  void write() {
    declareOperands();
    refuseOtherTypesInEquals();
    code.call(GarbageInbox.class, "poll", void.class);
    prepareCleanup();
    Label start = builder.newBoundLabel();
    if (hasReceiver) {
      guard.enter();
    }
    // Each leaves the Java result, if there is one, on the stack.
    if (call != null) {
      new CallWriter(this).write();
    } else {
      new AccessWriter(this).write();
    }
    Label end = builder.newBoundLabel();
    writeCleanup();
    builder.return_(result.kind);

    builder.exceptionCatchAll(start, end, builder.newBoundLabel());
    writeCleanup();
    if (Carrier.class.isAssignableFrom(member.owner.type)) {
      builder.aconst_null();
    } else {
      builder.ldc(member.name() + "Bytes");
    }
    code.call(CallSupport.class, "leaving", Throwable.class, Throwable.class, String.class);
    builder.athrow();
  }

  private void declareOperands() {
    MethodTypeDesc type = member.descriptor();
    int first = body.target.receiver() == null ? 0 : 1;
    boolean isField = call == null && member.info().field() != null;
    List<Converter> converters = new ArrayList<>();
    for (int i = 0; i < type.parameterCount(); i++) {
      converters.add(
          Converters.of(member, i, isField ? Use.Place.MEMORY : Use.Place.ARGUMENT, library));
    }
    if (call != null && call.pins()) {
      PinnedArrayConverter.replaceArrays(converters, member);
    }
    LoosePassing loose = hasOnlyNumbers() ? null : LoosePassing.of(body.target);
    if (loose != null) {
      loose.replaceArguments(converters);
    }
    for (int i = 0; i < type.parameterCount(); i++) {
      Operand parameter =
          new Operand(
              i, TypeKind.from(type.parameterType(i)), member.operand(i), converters.get(i));
      parameter.value = builder.parameterSlot(first + i);
      parameters.add(parameter);
    }
    TypeKind kind = TypeKind.from(type.returnType());
    Converter converter =
        kind == TypeKind.VOID
            ? null
            : Converters.of(member, -1, isField ? Use.Place.MEMORY : Use.Place.RESULT, library);
    result =
        new Operand(
            -1,
            kind,
            member.operand(-1),
            loose == null ? converter : loose.replaceResult(converter));
  }

  boolean hasOnlyNumbers() {
    MethodTypeDesc type = member.descriptor();
    for (ClassDesc parameter : type.parameterList()) {
      if (!parameter.isPrimitive()) {
        return false;
      }
    }
    return type.returnType().isPrimitive();
  }

  private void refuseOtherTypesInEquals() {
    Operand other = parameters.isEmpty() ? null : parameters.getFirst();
    if (other != null && other.info.named() != null && member.is(Special.Kind.EQUALS)) {
      Label comparable = builder.newLabel();
      builder.aload(other.value).instanceOf(Code.describe(other.info.named()));
      builder.ifne(comparable).iconst_0().ireturn().labelBinding(comparable);
    }
  }

  private void prepareCleanup() {
    boolean needsScratch = result.has(Converter.Trait.BUFFERED) || body.target.isLoose();
    for (Operand parameter : parameters) {
      needsScratch |= parameter.has(Converter.Trait.SCRATCH);
      if (!parameter.isPrimitive()) {
        parameter.held = code.newNull();
      }
      if (parameter.has(Converter.Trait.GUARDED)) {
        parameter.entered = code.newNull();
      }
    }
    if (hasReceiver) {
      guard = new ReceiverGuard(this);
    }
    if (needsScratch) {
      code.call(ThreadState.class, "scratch", Scratch.class);
      scratch = code.save(TypeKind.REFERENCE);
      builder.aload(scratch);
      code.invoke(Scratch.class, "mark", long.class);
      mark = code.save(TypeKind.LONG);
    }
  }

  private void writeCleanup() {
    if (scratch >= 0) {
      builder.aload(scratch).lload(mark);
      code.invoke(Scratch.class, "reset", void.class, long.class);
    }
    if (hasReceiver) {
      guard.exit();
    }
    for (Operand parameter : parameters) {
      // Even with no life to leave, this keeps the argument's memory reachable until now.
      if (parameter.entered >= 0 || (parameter.held >= 0 && parameter.converter.use().retained())) {
        exit(parameter.entered, parameter.held);
      }
    }
    for (Operand parameter : parameters) {
      if (parameter.has(Converter.Trait.RELEASES)) {
        pushConverter(parameter);
        builder.aload(parameter.value).aload(parameter.held);
        code.invoke(Converter.class, "release", void.class, Object.class, Object.class);
      }
    }
  }

  void exit(int entered, int handle) {
    code.loadOrNull(entered);
    builder.aload(handle);
    code.call(Guard.class, "exit", void.class, Life.class, Object.class);
  }

  /** Lists the local variables that hold a life that the call has entered, or null. */
  List<Integer> enteredLives() {
    List<Integer> locals = new ArrayList<>();
    if (hasReceiver) {
      locals.add(guard.entered);
      locals.add(guard.enteredQuickly);
    }
    for (Operand parameter : parameters) {
      if (parameter.entered >= 0) {
        locals.add(parameter.entered);
      }
    }
    return locals;
  }

  void pushConverter(Operand operand) {
    body.push(code, operand.converter, Converter.class);
  }

  void pushScratch() {
    code.loadOrNull(scratch);
  }

  /** Throws if C++ has written past the copy of an argument. */
  void checkFences() {
    for (Operand parameter : parameters) {
      if (parameter.has(Converter.Trait.SCRATCH) && parameter.has(Converter.Trait.UPDATES)) {
        builder.aload(scratch).lload(mark);
        code.invoke(Scratch.class, "checkFences", void.class, long.class);
        return;
      }
    }
  }

  void checkReceiverWritable() {
    builder.aload(SELF);
    code.call(Handle.class, "checkWritable", void.class, Handle.class);
  }

  /** Pushes the address of the part of the receiver that declares the method. */
  void pushReceiverAddress() {
    NativeType actual = body.target.receiver();
    NativeType declaring = NativeMethod.declaringClassOf(member, actual);
    long offset = actual.offsetOf(declaring);
    if (body.target.isLoose()) {
      body.push(code, LooseClass.prototypeOf(actual).shape$, LooseValue.Shape.class);
      builder.aload(scratch).loadConstant(LooseValue.MAX_SIZE);
      code.invoke(Scratch.class, "allocate", long.class, long.class);
      builder.aload(SELF);
      code.invoke(LooseValue.Shape.class, "write", long.class, long.class, LooseValue.class);
      builder.loadConstant(offset).ladd();
      return;
    }
    builder.aload(SELF);
    if (offset < 0) {
      body.push(code, declaring, ObjectType.class);
      code.call(Wrapper.class, "addressAs", long.class, Wrapper.class, ObjectType.class);
    } else {
      code.addressOfHandle();
      builder.loadConstant(offset).ladd();
    }
  }

  /** Checks an argument, holds it open, and works out its slot. */
  void acquire(Operand parameter) {
    if (!parameter.isPrimitive()) {
      pushConverter(parameter);
      builder.aload(parameter.has(Converter.Trait.SEGMENT) ? parameter.held : parameter.value);
      code.invoke(Converter.class, "hold", Object.class, Object.class);
      builder.astore(parameter.held);
    }
    if (parameter.entered >= 0) {
      builder.aload(parameter.held);
      code.call(Guard.class, "enterAny", Life.class, Object.class);
      builder.astore(parameter.entered);
    }
    lower(parameter);
  }

  void lower(Operand parameter) {
    if (!parameter.isPrimitive()) {
      pushConverter(parameter);
      builder.aload(parameter.held);
      pushScratch();
      code.invoke(Converter.class, "lower", long.class, Object.class, Scratch.class);
    } else {
      ScalarConverter converter = (ScalarConverter) parameter.converter;
      builder.loadLocal(parameter.kind, parameter.value);
      code.toSlot(parameter.kind);
      if (converter.isNarrower()) {
        builder.dup2();
      }
      code.narrow(converter.scalar());
      if (converter.isNarrower()) {
        pushConverter(parameter);
        code.call(CallSupport.class, "range", long.class, long.class, long.class, Converter.class);
      }
    }
    parameter.slot = code.save(TypeKind.LONG);
  }

  /** Pushes the result's length, as {@code @Length} gives it, or -1. */
  void pushResultLength() {
    pushLength(result.info.bound());
  }

  /** Pushes the number that a bound names, or -1. */
  void pushLength(OperandInfo.Bound length) {
    pushFactor(length);
    if (length != null && length.times() != null) {
      pushLength(length.times());
      code.call(CallSupport.class, "times", long.class, long.class, long.class);
    }
  }

  private void pushFactor(OperandInfo.Bound length) {
    if (length != null && length.parameter() >= 0) {
      Operand given = parameters.get(length.parameter());
      pushNumber(given);
      if (given.converter.pointee() != null) {
        builder.lload(given.slot);
        code.call(CallSupport.class, "unknownIfNull", long.class, long.class, long.class);
      }
    } else if (length == null || length.method().isEmpty()) {
      builder.loadConstant(length == null ? -1L : length.constant());
    } else {
      Member getter = lengthGetter(length.method());
      builder.aload(SELF);
      builder.invokeinterface(Code.describe(getter.owner.type), getter.name(), getter.descriptor());
      code.toSlot(TypeKind.from(getter.descriptor().returnType()));
    }
  }

  private Member lengthGetter(String name) {
    for (Member getter : member.owner.allMembers()) {
      if (hasReceiver
          && getter.signature().equals(name + "(")
          && getter.descriptor().returnType().isPrimitive()) {
        return getter;
      }
    }
    throw new LinkageError("the length of " + member + " is " + name + "(), which does not exist");
  }

  /** Pushes the number of elements in an argument. */
  void pushCount(Operand parameter) {
    pushConverter(parameter);
    builder.aload(parameter.value).aload(parameter.held).lload(parameter.slot);
    code.invoke(Converter.class, "count", long.class, Object.class, Object.class, long.class);
  }

  /** Pushes the value of an integer argument, or the first one that it points at. */
  void pushNumber(Operand parameter) {
    builder.lload(parameter.slot);
    if (parameter.converter.pointee() != null) {
      pushConverter(parameter);
      builder.aload(parameter.value).aload(parameter.held);
      code.call(
          CallSupport.class,
          "first",
          long.class,
          long.class,
          Converter.class,
          Object.class,
          Object.class);
    }
  }

  /** Turns what was lifted into the Java result. */
  void finish(int lifted) {
    pushConverter(result);
    builder.aload(lifted);
    code.invoke(Converter.class, "finish", Object.class, Object.class);
    castResult();
  }

  void castResult() {
    builder.checkcast(member.descriptor().returnType());
  }
}
