package org.cxxtract.internal.meta;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.metadata.Restructures;
import org.cxxtract.metadata.Upcall;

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
  public record Change(Restructures.Kind kind, int from, int count) {}

  /** {@code @Upcall}. */
  public record Callback(
      List<Integer> numbers, Class<?> functional, Upcall.Result result, boolean keeps) {}

  static MethodInfo parse(Member member, RawAnnotation operation) {
    List<OperandInfo> operands = new ArrayList<>();
    for (int i = -1; i < member.parameterCount(); i++) {
      operands.add(OperandInfo.parse(member, i));
    }
    RawAnnotation call = member.find(-1, "Call");
    RawAnnotation field = member.find(-1, "Field");
    String file = operation == null ? "" : operation.text("file");
    return new MethodInfo(
        file.isEmpty() ? member.owner.file() : file,
        operation == null ? 0 : operation.integer("line", 0),
        call == null ? null : Call.parse(call),
        field == null ? null : Field.parse(field),
        changeOf(member),
        member.find(-1, "Element") != null,
        operands);
  }

  private static Change changeOf(Member member) {
    RawAnnotation raw = member.find(-1, "Restructures");
    if (raw == null || raw.text("kind").isEmpty()) {
      return Format.impliedChange(member);
    }
    Restructures.Kind kind = raw.constant("kind", Restructures.Kind.values());
    Class<?> family =
        kind == Restructures.Kind.RESET ? UniquePointer.class : ContainerCarrier.class;
    if (kind != Restructures.Kind.ANY && !family.isAssignableFrom(member.owner.type)) {
      throw new LinkageError(member + " must be in a " + family.getSimpleName() + " to " + kind);
    }
    return new Change(kind, raw.integer("from", -1), raw.integer("count", -1));
  }
}
