package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.CppObject;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.views.Tokens;
import org.cxxtract.internal.meta.RawAnnotation;
import org.cxxtract.internal.standard.Vacating;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Holder;

/** Writes what a call's lifetime annotations ask for. */
final class LifetimeWriter {
  private static final int RECEIVER = Holder.RECEIVER;

  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private int lifted;

  /** One annotation, on the receiver or on a parameter. */
  private record Rule(int subject, RawAnnotation note) {}

  LifetimeWriter(MethodFrame frame) {
    this.frame = frame;
    code = frame.code;
    builder = frame.builder;
  }

  private List<Rule> rules(String annotation) {
    List<Rule> rules = new ArrayList<>();
    for (int i = frame.hasReceiver ? RECEIVER : 0; i < frame.parameters.size(); i++) {
      RawAnnotation note = frame.member.note(i, annotation);
      if (note != null) {
        rules.add(new Rule(i, note));
      }
    }
    return rules;
  }

  void checkHandOver() {
    callForEach("Adopted", Ownership.class, "checkReleasable");
    callForEach("Destroyed", Ownership.class, "checkDestroyable");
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
    for (Rule rule : rules("Adopted")) {
      pushSubject(rule);
      code.loadOrNull(frame.hasReceiver && rule.subject != RECEIVER ? MethodFrame.SELF : -1);
      code.call(Ownership.class, "release", void.class, Object.class, Object.class);
      lowerAgain(rule);
    }
    for (Rule rule : rules("Destroyed")) {
      pushSubject(rule);
      pushOwnCalls(rule);
      code.call(Ownership.class, "destroyInCall", void.class, Object.class, int.class);
      lowerAgain(rule);
    }
    callForEach("Restructures", Tokens.class, "restructure");
    vacate(frame.member.owner.type, frame.member.name());
  }

  private void vacate(Class<?> owner, String change) {
    boolean isContainer = ContainerCarrier.class.isAssignableFrom(owner);
    if (isContainer && change.equals("erase")) {
      builder.aload(MethodFrame.SELF);
      builder.lload(frame.parameters.get(0).slot).lload(frame.parameters.get(1).slot);
      code.call(Vacating.class, change, void.class, Wrapper.class, long.class, long.class);
    } else if (isContainer
        ? List.of("append", "splice", "swapIn").contains(change)
        : change.equals("replace") && UniquePointer.class.isAssignableFrom(owner)) {
      builder.aload(MethodFrame.SELF);
      code.call(Vacating.class, change, void.class, Wrapper.class);
    }
  }

  /** A plain value leaves its slab when it changes hands. */
  private void lowerAgain(Rule rule) {
    if (rule.subject != RECEIVER) {
      frame.lower(frame.parameters.get(rule.subject));
    }
  }

  /** Pushes how many times this call has entered a rule's subject. */
  private void pushOwnCalls(Rule rule) {
    builder.iconst_0();
    for (int entered : frame.enteredLives()) {
      pushSubject(rule);
      builder.aload(entered);
      code.call(Ownership.class, "callsOn", int.class, Object.class, Life.class);
      builder.iadd();
    }
  }

  boolean handsOverReceiver() {
    return frame.member.note(RECEIVER, "Adopted") != null
        || frame.member.note(RECEIVER, "Destroyed") != null;
  }

  /** Ties objects together after a call that succeeded. The result is in a local, or -1. */
  void tie(int lifted) {
    this.lifted = lifted;
    callForEach("Destroyed", Ownership.class, "finishDestroying");
    for (Rule rule : rules("Lends")) {
      for (int holder : rule.note.numbers("to", Holder.RESULT)) {
        lend(rule, holder);
      }
    }
    if (frame.hasReceiver && frame.member.note("Element") != null) {
      builder.aload(MethodFrame.SELF);
      pushHolder(Holder.RESULT);
      code.call(Tokens.class, "lendElement", void.class, Object.class, Object.class);
    }
    for (Rule rule : rules("Shares")) {
      for (int holder : rule.note.numbers("with", Holder.RESULT)) {
        pushSubject(rule);
        pushHolder(holder);
        builder.loadConstant(isNew(holder) ? 1 : 0);
        code.call(Borrowing.class, "share", void.class, Object.class, Object.class, boolean.class);
      }
    }
    for (Rule rule : rules("Kept")) {
      for (int holder : rule.note.numbers("by", RECEIVER)) {
        keepOrLend(rule, holder);
      }
    }
  }

  private void lend(Rule rule, int holder) {
    if (rule.subject == RECEIVER && holder == Holder.RESULT && isViewOfAnotherClass()) {
      Label isNull = builder.newLabel();
      builder.aload(lifted).ifnull(isNull);
      builder.aload(MethodFrame.SELF).aload(lifted).checkcast(Code.describe(Handle.class));
      code.call(Borrowing.class, "lendToView", void.class, Handle.class, Handle.class);
      builder.labelBinding(isNull);
      return;
    }
    pushSubject(rule);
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
  private void keepOrLend(Rule rule, int holder) {
    Operand kept = rule.subject == RECEIVER ? null : frame.parameters.get(rule.subject);
    if (holder != Holder.RESULT || lifted < 0 || kept == null || !isBuffer(kept)) {
      keep(rule, holder);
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
    lend(rule, holder);
    builder.goto_(done).labelBinding(outside);
    keep(rule, holder);
    builder.labelBinding(done);
  }

  private static boolean isBuffer(Operand operand) {
    return operand.has(Converter.Trait.SEGMENT)
        || operand.converter.isText()
        || operand.converter.pointee() != null;
  }

  private void keep(Rule rule, int holder) {
    pushSubject(rule);
    pushHolder(holder);
    String slot = rule.note.text("slot");
    int key = (int) rule.note.number("key", -1);
    if (slot.isEmpty()) {
      builder.aconst_null();
    } else {
      builder.ldc(slot);
      if (key >= 0) {
        builder.lload(frame.parameters.get(key).slot);
        code.call(CallSupport.class, "keyed", String.class, String.class, long.class);
      }
    }
    code.call(KeepGraph.class, "keep", void.class, Object.class, Object.class, String.class);
  }

  private void callForEach(String annotation, Class<?> owner, String method) {
    for (Rule rule : rules(annotation)) {
      pushSubject(rule);
      code.call(owner, method, void.class, Object.class);
    }
  }

  private void pushSubject(Rule rule) {
    code.loadOrNull(
        rule.subject == RECEIVER ? MethodFrame.SELF : frame.parameters.get(rule.subject).held);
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
