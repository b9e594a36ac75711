package org.cxxtract.internal.link;

import org.cxxtract.CppObject;
import org.cxxtract.internal.convert.families.VaListConverter;
import org.cxxtract.internal.convert.families.VarargsConverter;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.metadata.Holder;

/** Writes the keeping of variable arguments, whose types are not known until the call. */
final class VarargsWriter {
  private VarargsWriter() {}

  static void keep(MethodFrame frame) {
    for (Operand list : frame.parameters) {
      if (list.converter instanceof VarargsConverter || list.converter instanceof VaListConverter) {
        OperandInfo.Kept kept = list.info.kept();
        frame.builder.aload(list.held);
        pushHolder(frame, kept == null ? subjectOf(frame) : kept.by().getFirst());
        pushSlot(frame, kept);
        frame.code.call(
            VarargsConverter.class, "keep", void.class, Object.class, Object.class, String.class);
      }
    }
  }

  /** The receiver, or the handle that comes first. */
  private static int subjectOf(MethodFrame frame) {
    if (frame.hasReceiver) {
      return Holder.RECEIVER;
    }
    boolean isHandle =
        CppObject.class.isAssignableFrom(frame.member.type(0).raw())
            && frame.member.operand(0).type() != null
            && !frame.member.operand(0).type().isTargetConst();
    return isHandle ? 0 : Holder.GLOBAL;
  }

  private static void pushHolder(MethodFrame frame, int holder) {
    if (holder >= 0) {
      frame.builder.aload(frame.parameters.get(holder).value);
    } else {
      frame.code.loadOrNull(holder == Holder.RECEIVER && frame.hasReceiver ? MethodFrame.SELF : -1);
    }
  }

  private static void pushSlot(MethodFrame frame, OperandInfo.Kept kept) {
    if (kept == null || kept.slot().isEmpty()) {
      frame.builder.aconst_null();
      return;
    }
    frame.builder.ldc(kept.slot());
    if (kept.key() >= 0) {
      frame.builder.lload(frame.parameters.get(kept.key()).slot);
      frame.code.call(CallSupport.class, "keyed", String.class, String.class, long.class);
    }
  }
}
