package org.cxxtract.internal.link;

import static org.cxxtract.internal.link.MethodFrame.SELF;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ConstantDescs;
import org.cxxtract.internal.leaf.SlotUses;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.meta.MethodInfo;

/** Writes how a method enters and leaves its receiver's life. */
final class ReceiverGuard {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private final boolean isBrief;

  // Local variables, of which at most one holds the life.
  final int entered;
  final int enteredQuickly;

  ReceiverGuard(MethodFrame frame) {
    this.frame = frame;
    code = frame.code;
    builder = frame.builder;
    isBrief = isBrief(frame);
    entered = code.newNull();
    enteredQuickly = code.newNull();
  }

  /** Returns whether it runs only a little bytecode, on the receiver's own bytes. */
  private static boolean isBrief(MethodFrame frame) {
    if (!frame.hasOnlyNumbers() || !frame.member.info().isBare()) {
      return false;
    }
    MethodInfo.Call call = frame.call;
    if (call == null) {
      return true;
    }
    if (call.hasConstForm() || call.savesErrno()) {
      return false;
    }
    byte[] leaf = frame.shortcut != null ? frame.shortcut.leaf : frame.library.leaf(call.symbol());
    return leaf != null && new SlotUses(leaf).staysWithin(0);
  }

  /** The choice is made in each method's own code, so that the JIT profiles it for each. */
  void enter() {
    Label done = builder.newLabel();
    builder.aload(SELF);
    code.call(Guard.class, isBrief ? "enterBriefly" : "enterQuickly", Life.class, Handle.class);
    builder.dup().astore(enteredQuickly).ifnonnull(done).aload(SELF);
    boolean isOwnBytes = frame.call == null && frame.result.isPrimitive();
    code.call(Guard.class, isOwnBytes ? "enterBytes" : "enter", Life.class, Handle.class);
    builder.astore(entered).labelBinding(done);
  }

  /** Exchanges a brief use for an ordinary one, before a call that may take long after all. */
  void prolong() {
    if (isBrief) {
      Label isOrdinary = builder.newLabel();
      builder.aload(enteredQuickly).ifnull(isOrdinary).aload(enteredQuickly);
      exitBriefly();
      builder.aconst_null().astore(enteredQuickly).aload(SELF);
      code.call(Guard.class, "enter", Life.class, Handle.class);
      builder.astore(entered).labelBinding(isOrdinary);
    }
  }

  void exit() {
    Label exited = builder.newLabel();
    builder.aload(enteredQuickly).ifnull(exited).aload(enteredQuickly);
    if (isBrief) {
      exitBriefly();
    } else {
      code.call(Guard.class, "exitQuickly", void.class, Life.class);
    }
    builder.labelBinding(exited);
    frame.exit(entered, SELF);
  }

  /** A call could overflow the stack, and leave a closer to wait for ever. */
  private void exitBriefly() {
    builder
        .iconst_0()
        .putfield(Code.describe(Life.class), "isInBriefUse", ConstantDescs.CD_boolean);
  }
}
