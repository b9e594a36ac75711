package org.cxxtract.internal.link;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.meta.OperandInfo;

/** Writes the checks of {@code @LengthOf}, {@code @Product} and {@code @Index}. */
final class LengthWriter {
  private final MethodFrame frame;
  private final List<Rule> pending = new ArrayList<>();

  private record Rule(Operand length, Operand times, Operand counted) {}

  LengthWriter(MethodFrame frame) {
    this.frame = frame;
    for (Operand parameter : frame.parameters) {
      OperandInfo.LengthOf length = parameter.info.lengthOf();
      if (length != null) {
        Operand factor = length.times() < 0 ? null : frame.parameters.get(length.times());
        for (int counted : length.counted()) {
          pending.add(new Rule(parameter, factor, frame.parameters.get(counted)));
        }
      }
    }
  }

  /** Writes the checks whose arguments have their slots by now. */
  void checkWhatIsHeld() {
    for (Iterator<Rule> rules = pending.iterator(); rules.hasNext(); ) {
      Rule rule = rules.next();
      if (rule.counted.slot >= 0 && rule.length.slot >= 0) {
        check(rule);
        rules.remove();
      }
    }
  }

  void checkIndexes() {
    for (Operand parameter : frame.parameters) {
      if (parameter.info.bound() != null) {
        frame.pushNumber(parameter);
        frame.pushLength(parameter.info.bound());
        frame.code.call(CallSupport.class, "index", void.class, long.class, long.class);
      }
    }
  }

  /** Every argument must have its slot by now. */
  void checkProducts() {
    for (Operand parameter : frame.parameters) {
      if (parameter.info.least() != null) {
        frame.pushLength(parameter.info.least());
        frame.builder.lconst_1();
        checkAgainst(parameter);
      }
    }
  }

  private void check(Rule rule) {
    frame.pushNumber(rule.length);
    if (rule.times == null) {
      frame.builder.lconst_1();
    } else {
      frame.pushNumber(rule.times);
    }
    checkAgainst(rule.counted);
  }

  private void checkAgainst(Operand counted) {
    frame.pushCount(counted);
    frame.pushConverter(counted);
    frame.code.call(
        CallSupport.class,
        "length",
        void.class,
        long.class,
        long.class,
        long.class,
        Converter.class);
  }
}
