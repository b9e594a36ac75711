package org.cxxtract.internal.leaf;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/**
 * Reads and writes through a segment that spans all memory, in the order of the layouts' numbers.
 */
enum MemoryAccess {
  BYTE(TypeKind.BYTE, "OfByte", "JAVA_BYTE"),
  SHORT(TypeKind.SHORT, "OfShort", "JAVA_SHORT_UNALIGNED"),
  INT(TypeKind.INT, "OfInt", "JAVA_INT_UNALIGNED"),
  LONG(TypeKind.LONG, "OfLong", "JAVA_LONG_UNALIGNED"),
  FLOAT(TypeKind.FLOAT, "OfFloat", "JAVA_FLOAT_UNALIGNED"),
  DOUBLE(TypeKind.DOUBLE, "OfDouble", "JAVA_DOUBLE_UNALIGNED");

  private static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");
  private static final ClassDesc LAYOUTS = ClassDesc.of("java.lang.foreign.ValueLayout");

  private final TypeKind value;
  private final String layoutClass;
  private final String layoutField;

  MemoryAccess(TypeKind value, String layoutClass, String layoutField) {
    this.value = value;
    this.layoutClass = layoutClass;
    this.layoutField = layoutField;
  }

  void loadLayout(CodeBuilder code) {
    code.getstatic(LAYOUTS, layoutField, layout());
  }

  void get(CodeBuilder code) {
    code.invokeinterface(SEGMENT, "get", MethodTypeDesc.of(value.upperBound(), layout(), CD_long));
  }

  void set(CodeBuilder code) {
    if (value == TypeKind.BYTE || value == TypeKind.SHORT) {
      code.conversion(TypeKind.INT, value);
    }
    code.invokeinterface(
        SEGMENT, "set", MethodTypeDesc.of(CD_void, layout(), CD_long, value.upperBound()));
  }

  private ClassDesc layout() {
    return LAYOUTS.nested(layoutClass);
  }
}
