package org.cxxtract.internal.link;

import java.lang.classfile.TypeKind;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.meta.OperandInfo;

/** A parameter or the result of the method being written, and the local variables that serve it. */
final class Operand {
  /** The parameter's index, or -1 for the result. */
  final int index;

  final TypeKind kind;
  final OperandInfo info;

  /** Null for a void result. */
  Converter converter;

  private final Set<Converter.Trait> traits;

  // Local variables, or -1: the Java value, what stands for it, its life, its slot, what came back.
  int value = -1;
  int held = -1;
  int entered = -1;
  int slot = -1;
  int back = -1;

  Operand(int index, TypeKind kind, OperandInfo info, Converter converter) {
    this.index = index;
    this.kind = kind;
    this.info = info;
    this.converter = converter;
    traits = converter == null ? Set.of() : converter.traits();
  }

  boolean has(Converter.Trait trait) {
    return traits.contains(trait);
  }

  boolean isPrimitive() {
    return kind != TypeKind.REFERENCE;
  }

  boolean isFloating() {
    return converter != null && converter.scalar() != null && converter.scalar().isFloating();
  }
}
