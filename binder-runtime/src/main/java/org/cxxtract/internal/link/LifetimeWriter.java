package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.cxxtract.CppObject;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.internal.standard.Vacating;
import org.cxxtract.internal.type.ContextFree;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Holder;
import org.cxxtract.metadata.Restructures;
import org.cxxtract.metadata.Special;

/** Writes what a call's lifetime annotations ask for. */
final class LifetimeWriter {
  private static final int RECEIVER = Holder.RECEIVER;

  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;

  /** The receiver, if there is one, and the parameters. */
  private final List<Subject> subjects = new ArrayList<>();

  private int lifted;

  private record Subject(int index, OperandInfo info) {}

  LifetimeWriter(MethodFrame frame) {
    this.frame = frame;
    code = frame.code;
    builder = frame.builder;
    for (int i = frame.hasReceiver ? RECEIVER : 0; i < frame.parameters.size(); i++) {
      subjects.add(new Subject(i, frame.member.operand(i)));
    }
  }

  void checkHandOver() {
    for (Subject subject : subjects) {
      callIf(subject.info.isAdopted(), subject, Ownership.class, "checkReleasable");
      callIf(subject.info.isDestroyed(), subject, Ownership.class, "checkDestroyable");
    }
  }

  /**
   * Refuses a keeper that points at something freed, unless the call may be what puts that right:
   * one that stores or destroys something, or that changes the keeper and gives no answer.
   */
  void checkPointers() {
    for (Subject subject : subjects) {
      if (subject.info.kept() != null
          || subject.info.isDestroyed()
          || subject.info.released() != null) {
        return;
      }
    }
    boolean answers = frame.result.converter != null && !frame.member.is(Special.Kind.ASSIGN);
    if (frame.hasReceiver && (answers || frame.call.isConst())) {
      checkPointers(MethodFrame.SELF, frame.guard.entered);
    }
    for (Operand parameter : frame.parameters) {
      if (parameter.entered >= 0 && (answers || !parameter.has(Converter.Trait.MUTATES))) {
        checkPointers(parameter.held, parameter.entered);
      }
    }
  }

  private void checkPointers(int handle, int entered) {
    // A call that has entered quickly has none, and the JIT should not spend its budget here.
    Label done = builder.newLabel();
    builder.aload(entered).ifnull(done).aload(handle).aload(entered);
    code.call(Guard.class, "checkPointers", void.class, Object.class, Life.class);
    builder.labelBinding(done);
  }

  /** Refuses to move an object that a collection or an array of the same call points at. */
  void checkMove(Operand moved) {
    Class<?> carrier = moved.converter.use().carrier();
    if (carrier == null
        || !UniquePointer.class.isAssignableFrom(carrier)
        || !CppObject.class.isAssignableFrom(frame.member.type(moved.index).raw())) {
      return;
    }
    for (Operand other : frame.parameters) {
      if (other.slot >= 0 && other.has(Converter.Trait.RELEASES)) {
        builder.aload(moved.value).aload(other.held);
        code.call(Ownership.class, "checkNotIn", void.class, Object.class, Object.class);
      }
    }
  }

  /** Makes objects change hands. It comes before the call, which may delete them. */
  void handOver() {
    for (Subject subject : subjects) {
      if (subject.info.isAdopted()) {
        pushSubject(subject);
        code.loadOrNull(frame.hasReceiver && subject.index != RECEIVER ? MethodFrame.SELF : -1);
        code.call(Ownership.class, "release", void.class, Object.class, Object.class);
        lowerAgain(subject);
      }
    }
    for (Subject subject : subjects) {
      if (subject.info.isDestroyed()) {
        pushSubject(subject);
        pushOwnCalls(subject);
        code.call(Ownership.class, "destroyInCall", void.class, Object.class, int.class);
        lowerAgain(subject);
      }
    }
    for (Subject subject : subjects) {
      callIf(subject.info.endsElements(), subject, Lease.class, "endElements");
    }
    MethodInfo.Change change = frame.member.info().change();
    if (change != null && frame.hasReceiver) {
      vacate(change);
    }
  }

  private void vacate(MethodInfo.Change change) {
    if (change.kind() == Restructures.Kind.ERASE) {
      builder.aload(MethodFrame.SELF).lload(frame.parameters.get(change.from()).slot);
      builder.lload(frame.parameters.get(change.count()).slot);
      code.call(Vacating.class, "erase", void.class, Wrapper.class, long.class, long.class);
    } else {
      builder.aload(MethodFrame.SELF);
      code.call(
          Vacating.class, change.kind().name().toLowerCase(Locale.ROOT), void.class, Wrapper.class);
    }
  }

  /** A plain value leaves its slab when it changes hands. */
  private void lowerAgain(Subject subject) {
    if (subject.index != RECEIVER) {
      frame.lower(frame.parameters.get(subject.index));
    }
  }

  /** Pushes how many times this call has entered a subject. */
  private void pushOwnCalls(Subject subject) {
    builder.iconst_0();
    for (int entered : frame.enteredLives()) {
      pushSubject(subject);
      builder.aload(entered);
      code.call(Ownership.class, "callsOn", int.class, Object.class, Life.class);
      builder.iadd();
    }
  }

  boolean handsOverReceiver() {
    return frame.result.info.isAdopted() || frame.result.info.isDestroyed();
  }

  /** Ties objects together after a call that succeeded. The result is in a local, or -1. */
  void tie(int lifted) {
    this.lifted = lifted;
    for (Subject subject : subjects) {
      callIf(subject.info.isDestroyed(), subject, Ownership.class, "finishDestroying");
    }
    for (Subject subject : subjects) {
      for (int holder : subject.info.lendsTo()) {
        lend(subject, holder);
      }
    }
    if (frame.hasReceiver && frame.member.info().givesElement()) {
      builder.aload(MethodFrame.SELF);
      pushHolder(Holder.RESULT);
      code.call(Lease.class, "lendElement", void.class, Object.class, Object.class);
    }
    for (Subject subject : subjects) {
      for (int holder : subject.info.sharesWith()) {
        pushSubject(subject);
        pushHolder(holder);
        builder.loadConstant(isNew(holder) ? 1 : 0);
        code.call(Borrowing.class, "share", void.class, Object.class, Object.class, boolean.class);
      }
    }
    for (Subject subject : subjects) {
      for (int holder :
          subject.info.kept() == null ? List.<Integer>of() : subject.info.kept().by()) {
        keepOrLend(subject, holder);
      }
      if (subject.info.keepsResult()) {
        pushHolder(Holder.RESULT);
        pushSubject(subject);
        builder.aconst_null();
        code.call(KeepGraph.class, "keep", void.class, Object.class, Object.class, String.class);
      }
    }
  }

  /** Gives each owned product the {@code free} function that needs a context. */
  void attachContexts(int lifted, int slot, int receiver) {
    for (int i = -1; i < frame.parameters.size(); i++) {
      OperandInfo info = frame.member.operand(i);
      if (info.hasFreeContext()) {
        Operand context = info.freeContext() < 0 ? null : frame.parameters.get(info.freeContext());
        if (i < 0) {
          builder.aload(lifted).lload(slot);
        } else {
          builder.aload(frame.parameters.get(i).back).lconst_0();
        }
        pushHolder(info.freeContext());
        builder.lload(context == null ? receiver : context.slot);
        frame.body.push(code, frame.library, NativeLibrary.class);
        frame.body.push(code, frame.library.find(info.free()), MemorySegment.class);
        code.call(
            ContextFree.class,
            "attach",
            void.class,
            Object.class,
            long.class,
            Object.class,
            long.class,
            NativeLibrary.class,
            MemorySegment.class);
      }
    }
  }

  /** Ends the keeps that a call undoes, unless its result says that it has not. */
  void endKeeps(int slot) {
    for (Subject subject : subjects) {
      OperandInfo.Released released = subject.info.released();
      if (released != null) {
        Label refused = builder.newLabel();
        if (frame.result.kind == TypeKind.BOOLEAN) {
          builder.lload(slot).l2i().i2b().ifeq(refused);
        }
        pushSubject(subject);
        pushHolder(released.by());
        builder.ldc(released.name());
        code.call(KeepGraph.class, "release", void.class, Object.class, Object.class, String.class);
        builder.labelBinding(refused);
      }
    }
  }

  private void lend(Subject subject, int holder) {
    if (subject.index == RECEIVER && holder == Holder.RESULT && isViewOfAnotherClass()) {
      Label isNull = builder.newLabel();
      builder.aload(lifted).ifnull(isNull);
      builder.aload(MethodFrame.SELF).aload(lifted).checkcast(Code.describe(Handle.class));
      code.call(Borrowing.class, "lendToView", void.class, Handle.class, Handle.class);
      builder.labelBinding(isNull);
      return;
    }
    pushSubject(subject);
    pushHolder(holder);
    if (isNew(holder)) {
      code.call(Borrowing.class, "lend", void.class, Object.class, Object.class);
    } else {
      builder.aconst_null();
      code.call(KeepGraph.class, "keep", void.class, Object.class, Object.class, String.class);
    }
  }

  /** The receiver's rule comes first, so such a result has no other lender yet. */
  private boolean isViewOfAnotherClass() {
    if (!frame.result.has(Converter.Trait.VIEW)) {
      return false;
    }
    Class<?> named = frame.result.converter.use().named();
    NativeType result = NativeType.of(named != null ? named : frame.member.type(-1).raw());
    return !frame.body.target.receiver().derivesFrom(result);
  }

  /** A result that points into a buffer borrows from it: keeping it for good would be a leak. */
  private void keepOrLend(Subject subject, int holder) {
    Operand kept = subject.index == RECEIVER ? null : frame.parameters.get(subject.index);
    if (holder != Holder.RESULT || lifted < 0 || kept == null || !isBuffer(kept)) {
      keep(subject, holder);
      return;
    }
    Label outside = builder.newLabel();
    Label done = builder.newLabel();
    builder.aload(lifted).lload(kept.slot);
    frame.pushCount(kept);
    frame.pushConverter(kept);
    code.call(
        CallSupport.class,
        "pointsInto",
        boolean.class,
        Object.class,
        long.class,
        long.class,
        Converter.class);
    builder.ifeq(outside);
    lend(subject, holder);
    builder.goto_(done).labelBinding(outside);
    keep(subject, holder);
    builder.labelBinding(done);
  }

  private static boolean isBuffer(Operand operand) {
    return operand.has(Converter.Trait.SEGMENT)
        || operand.converter.isText()
        || operand.converter.pointee() != null;
  }

  private void keep(Subject subject, int holder) {
    pushSubject(subject);
    pushHolder(holder);
    if (subject.index == RECEIVER && holder == Holder.RESULT) {
      code.call(KeepGraph.class, "keepMaker", void.class, Object.class, Object.class);
      return;
    }
    if (!subject.info.kept().until().isEmpty()) {
      builder.ldc(subject.info.kept().until());
      code.call(KeepGraph.class, "keepUntil", void.class, Object.class, Object.class, String.class);
      return;
    }
    String slot = subject.info.kept().slot();
    int key = subject.info.kept().key();
    if (slot.isEmpty()) {
      builder.aconst_null();
    } else {
      builder.ldc(slot);
      if (key >= 0) {
        builder.lload(frame.parameters.get(key).slot);
        code.call(CallSupport.class, "keyed", String.class, String.class, long.class);
      }
    }
    builder.ldc(
        subject.index == RECEIVER
            ? "the receiver of " + frame.member
            : frame.member.describe(subject.index));
    code.call(
        KeepGraph.class,
        "keep",
        void.class,
        Object.class,
        Object.class,
        String.class,
        String.class);
  }

  private void callIf(boolean applies, Subject subject, Class<?> owner, String method) {
    if (applies) {
      pushSubject(subject);
      code.call(owner, method, void.class, Object.class);
    }
  }

  private void pushSubject(Subject subject) {
    code.loadOrNull(
        subject.index == RECEIVER ? MethodFrame.SELF : frame.parameters.get(subject.index).held);
  }

  private boolean isNew(int holder) {
    return holder == Holder.RESULT
        || (holder >= 0 && frame.parameters.get(holder).has(Converter.Trait.RETURNS_OBJECT));
  }

  private void pushHolder(int holder) {
    if (holder == Holder.RESULT) {
      code.loadOrNull(lifted);
    } else if (holder >= 0) {
      Operand parameter = frame.parameters.get(holder);
      code.loadOrNull(isNew(holder) ? parameter.back : parameter.held);
    } else if (holder == RECEIVER && frame.hasReceiver) {
      builder.aload(MethodFrame.SELF);
    } else {
      pushGlobal(code);
    }
  }

  static void pushGlobal(Code code) {
    code.builder.getstatic(Code.describe(KeepGraph.class), "GLOBAL", Code.describe(Handle.class));
  }
}
