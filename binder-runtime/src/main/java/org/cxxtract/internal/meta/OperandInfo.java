package org.cxxtract.internal.meta;

import java.util.List;
import org.cxxtract.metadata.Holder;

/**
 * What the annotations of a parameter say, or those of a method of its receiver and its result. A
 * part is null or empty if its annotation is absent.
 *
 * @param named what {@code T} stands for in the type
 * @param endsElements whether the views that {@code @Element} gave end before the call
 * @param freeContext the operand that {@code free} takes second, or {@link Holder#GLOBAL}
 * @param least {@code @Product} on a parameter
 * @param bound {@code @Length} or {@code @Product} on a method, or {@code @Index} on a parameter
 */
public record OperandInfo(
    CppType type,
    Class<?> named,
    Class<?> carrier,
    boolean isNonNull,
    boolean isOwned,
    String free,
    int freeContext,
    boolean isReturned,
    boolean keepsResult,
    Released released,
    boolean isAdopted,
    boolean isDestroyed,
    boolean expires,
    boolean endsElements,
    List<Integer> lendsTo,
    List<Integer> sharesWith,
    Kept kept,
    LengthOf lengthOf,
    Bound bound,
    Bound least) {
  /** {@code @Kept}. */
  public record Kept(List<Integer> by, String slot, int key, String until) {}

  /** {@code @Released}. */
  public record Released(int by, String name) {}

  /** {@code @LengthOf}. */
  public record LengthOf(List<Integer> counted, int times) {}

  /**
   * A number: a parameter, or else what a method of the receiver gives, or else the constant.
   *
   * @param times what it is multiplied by, or null
   */
  public record Bound(int parameter, String method, long constant, Bound times) {
    /** The constant for pointers that end at a null. One less passes over one more of them. */
    public static final long UNTIL_NULL = -2;

    private static Bound ofProduct(RawAnnotation raw) {
      Bound product = new Bound(-1, "", raw.number("constant", 1), null);
      for (int parameter : raw.integers("parameters", -1)) {
        product = parameter < 0 ? product : new Bound(parameter, "", -1, product);
      }
      for (String method : raw.texts("methods")) {
        product = new Bound(-1, method, -1, product);
      }
      return product;
    }
  }

  public boolean hasFreeContext() {
    return freeContext != Holder.GLOBAL;
  }

  /** Returns whether nothing is said of it but its type. */
  public boolean isBare() {
    return !(isOwned || isReturned || keepsResult || isAdopted || isDestroyed || endsElements)
        && (lendsTo.isEmpty() && sharesWith.isEmpty() && kept == null && released == null)
        && (lengthOf == null && bound == null && least == null);
  }

  static OperandInfo parse(Member member, int index) {
    RawAnnotation as = member.find(index, "As");
    RawAnnotation owned = member.find(index, "Owned");
    RawAnnotation restructures = member.find(index, "Restructures");
    RawAnnotation lends = member.find(index, "Lends");
    RawAnnotation shares = member.find(index, "Shares");
    RawAnnotation kept = member.find(index, "Kept");
    RawAnnotation length = member.find(index, "LengthOf");
    RawAnnotation bound = member.find(index, index < 0 ? "Length" : "Index");
    RawAnnotation released = member.find(index, "Released");
    RawAnnotation factors = member.find(index, "Product");
    Bound product = factors == null ? null : Bound.ofProduct(factors);
    return new OperandInfo(
        as == null || as.text("value").isEmpty() ? null : CppType.parse(as.text("value")),
        as == null ? null : as.type("type"),
        as == null ? null : as.type("carrier"),
        member.isNonNull(index),
        owned != null,
        owned == null ? "" : owned.text("free"),
        owned == null ? Holder.GLOBAL : owned.integer("context", Holder.GLOBAL),
        member.find(index, "Returned") != null,
        member.find(index, "KeepsResult") != null,
        released == null
            ? null
            : new Released(released.integer("by", Holder.RECEIVER), released.text("name")),
        member.find(index, "Adopted") != null,
        member.find(index, "Destroyed") != null,
        member.find(index, "Expires") != null,
        // After the other kinds, the container's Java view does that, once for many calls.
        restructures != null
            && (index >= 0 || List.of("", "ANY", "RESET").contains(restructures.text("kind"))),
        lends == null ? List.of() : lends.integers("to", Holder.RESULT),
        shares == null ? List.of() : shares.integers("with", Holder.RESULT),
        kept == null
            ? null
            : new Kept(
                kept.integers("by", Holder.RECEIVER),
                kept.text("slot"),
                kept.integer("key", -1),
                kept.text("until")),
        length == null
            ? null
            : new LengthOf(length.integers("value", -1), length.integer("times", -1)),
        bound == null
            ? (index < 0 ? product : null)
            : new Bound(
                bound.integer("parameter", -1),
                bound.text("method"),
                bound.flag("terminated") ? Bound.UNTIL_NULL : bound.number("value", -1),
                null),
        index < 0 ? null : product);
  }
}
