package org.cxxtract.internal.link;

import java.util.List;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.families.Converters;
import org.cxxtract.internal.convert.families.LooseArgumentConverter;
import org.cxxtract.internal.convert.families.LooseResultConverter;
import org.cxxtract.internal.leaf.SlotUses;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.type.NativeType;

/** Decides where a call can do with a passing copy of a {@link LooseValue}. */
final class LoosePassing {
  private final Member member;
  private final MethodInfo.Call call;
  private final int firstParameter;
  private final byte[] leaf;

  private LoosePassing(NativeMethod method) {
    member = method.member();
    call = member.info().call();
    firstParameter = method.receiver() == null || !call.hasReceiver() ? 0 : 1;
    leaf = call.hasConstForm() ? null : method.home().leaf(call.symbol());
  }

  /** Returns null if all its objects need their places. Carriers' callers expect wrappers. */
  static LoosePassing of(NativeMethod method) {
    MethodInfo info = method.member().info();
    boolean isStub = info.call() != null && !info.call().isDirect();
    return isStub && info.isBare() && !Carrier.class.isAssignableFrom(method.member().owner.type)
        ? new LoosePassing(method)
        : null;
  }

  boolean admitsReceiver() {
    return firstParameter == 1 && call.isConst() && isOnlyRead(0);
  }

  void replaceArguments(List<Converter> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      NativeType type = Converters.classOf(parameters.get(i));
      CppType cpp = member.operand(i).type();
      boolean isCopied = cpp == null || cpp.isBase();
      boolean suits =
          type != null && (isCopied || (cpp.isReference() && isOnlyRead(firstParameter + i)));
      LooseValue prototype = suits ? LooseClass.prototypeOf(type) : null;
      if (prototype != null) {
        parameters.set(i, new LooseArgumentConverter(parameters.get(i), type, prototype.shape$));
      }
    }
  }

  Converter replaceResult(Converter result) {
    NativeType type = result == null ? null : Converters.classOf(result);
    boolean suits = type != null && result.traits().contains(Converter.Trait.IN_PLACE);
    LooseValue prototype = suits ? LooseClass.prototypeOf(type) : null;
    return prototype != null
        ? new LooseResultConverter(result.use(), prototype, prototype.shape$)
        : result;
  }

  /**
   * A copy would not show what the call writes to the same object through another parameter. The
   * receiver is no risk: if it is written, it has been placed before any copy is made.
   */
  private boolean isOnlyRead(int slot) {
    if (leaf == null) {
      return false;
    }
    SlotUses uses = new SlotUses(leaf);
    int buffer = firstParameter + member.parameterCount();
    return uses.isOnlyRead(slot) && uses.writesOnlyTo(firstParameter - 1, buffer);
  }
}
