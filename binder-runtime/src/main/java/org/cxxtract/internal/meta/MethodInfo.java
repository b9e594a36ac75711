package org.cxxtract.internal.meta;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.metadata.Restructures;

/**
 * What a method's annotations say. A part is null if its annotation is absent.
 *
 * @param file the header, or empty
 * @param operands the method's own annotations, and then each parameter's
 */
public record MethodInfo(
    String file,
    int line,
    Call call,
    Field field,
    Change change,
    boolean givesElement,
    String within,
    boolean dereferences,
    List<OperandInfo> operands) {
  /** {@code @Call}. */
  public record Call(
      String symbol,
      String whenConst,
      boolean hasReceiver,
      boolean isConst,
      boolean isDirect,
      boolean savesErrno,
      boolean isCritical,
      boolean pins,
      boolean isPerThread,
      boolean unwinds,
      boolean isVouched) {
    private static Call parse(RawAnnotation raw) {
      return new Call(
          raw.text("value"),
          raw.text("whenConst"),
          !raw.text("receiver").equals("NONE"),
          raw.text("receiver").equals("CONST"),
          raw.flag("direct"),
          raw.flag("errno"),
          raw.flag("critical"),
          raw.flag("pins"),
          raw.flag("perThread"),
          raw.flag("unwinds"),
          raw.flag("vouched"));
    }

    public boolean hasConstForm() {
      return !whenConst.isEmpty();
    }
  }

  /** {@code @Field}. */
  public record Field(long offset, String symbol, int bit, int width, boolean isMutable) {
    private static Field parse(RawAnnotation raw) {
      return new Field(
          raw.number("offset", 0),
          raw.text("symbol"),
          raw.integer("bit", 0),
          raw.integer("width", 0),
          raw.flag("mutable"));
    }
  }

  /** {@code @Restructures} on a carrier's call, with a kind that says what it moves or frees. */
  public record Change(Restructures.Kind kind, int from, int count) {
    private static Change parse(Member member, RawAnnotation raw) {
      // A search, as valueOf is slow to start.
      for (Restructures.Kind kind : Restructures.Kind.values()) {
        Class<?> family =
            kind == Restructures.Kind.RESET ? UniquePointer.class : ContainerCarrier.class;
        if (kind.name().equals(raw.text("kind")) && family.isAssignableFrom(member.owner.type)) {
          return new Change(kind, raw.integer("from", -1), raw.integer("count", -1));
        }
      }
      throw new LinkageError(member + " is not in a carrier that can " + raw.text("kind"));
    }
  }

  /** {@code @Upcall}. */
  public record Callback(
      List<Integer> numbers,
      Class<?> functional,
      boolean isCopied,
      boolean isStored,
      boolean keeps) {}

  /** Returns whether it has no lifetimes to tie and no bounds to check. */
  public boolean isBare() {
    for (OperandInfo operand : operands) {
      if (!operand.isBare()) {
        return false;
      }
    }
    return change == null && !givesElement && within == null && !dereferences;
  }

  static MethodInfo parse(Member member, RawAnnotation operation) {
    List<OperandInfo> operands = new ArrayList<>();
    for (int i = -1; i < member.parameterCount(); i++) {
      operands.add(OperandInfo.parse(member, i));
    }
    RawAnnotation call = member.find(-1, "Call");
    RawAnnotation field = member.find(-1, "Field");
    RawAnnotation change = member.find(-1, "Restructures");
    RawAnnotation within = member.find(-1, "Within");
    String file = operation == null ? "" : operation.text("file");
    return new MethodInfo(
        file.isEmpty() ? member.owner.file() : file,
        operation == null ? 0 : operation.integer("line", 0),
        call == null ? null : Call.parse(call),
        field == null ? null : Field.parse(field),
        change == null || List.of("", "ANY").contains(change.text("kind"))
            ? Format.impliedChange(member)
            : Change.parse(member, change),
        member.find(-1, "Element") != null,
        within == null ? null : within.text("value"),
        member.find(-1, "Dereferences") != null,
        operands);
  }
}
