package org.cxxtract.internal.leaf;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The methods that a leaf may call. Each has two numbers: for 32 bits, then for 64. */
final class JdkCalls {
  private static final ClassDesc MATH = ClassDesc.of("java.lang.Math");

  private JdkCalls() {}

  static void call(CodeBuilder code, int number) {
    boolean wide = number % 2 == 1;
    ClassDesc integer = wide ? CD_long : CD_int;
    ClassDesc integers = wide ? CD_Long : CD_Integer;
    ClassDesc real = wide ? CD_double : CD_float;
    switch (number / 2) {
      case 0 ->
          invoke(
              code,
              wide ? CD_Double : CD_Float,
              wide ? "doubleToRawLongBits" : "floatToRawIntBits",
              integer,
              real);
      case 1 -> fromBits(code, wide);
      case 2 -> invoke(code, integers, "compareUnsigned", CD_int, integer, integer);
      case 3 -> invoke(code, integers, "divideUnsigned", integer, integer, integer);
      case 4 -> invoke(code, integers, "remainderUnsigned", integer, integer, integer);
      case 5 -> invoke(code, integers, "bitCount", CD_int, integer);
      case 6 -> invoke(code, integers, "numberOfLeadingZeros", CD_int, integer);
      case 7 -> invoke(code, integers, "numberOfTrailingZeros", CD_int, integer);
      case 8 -> invoke(code, integers, "reverseBytes", integer, integer);
      case 9 -> invoke(code, MATH, "abs", real, real);
      case 10 -> invoke(code, MATH, "copySign", real, real, real);
      case 11 -> invoke(code, MATH, "sqrt", real, real);
      case 12 -> invoke(code, MATH, "floor", real, real);
      case 13 -> invoke(code, MATH, "ceil", real, real);
      case 14 -> invoke(code, MATH, "rint", real, real);
      default -> throw LeafCompiler.damaged("method " + number);
    }
  }

  static void fromBits(CodeBuilder code, boolean wide) {
    if (wide) {
      invoke(code, CD_Double, "longBitsToDouble", CD_double, CD_long);
    } else {
      invoke(code, CD_Float, "intBitsToFloat", CD_float, CD_int);
    }
  }

  private static void invoke(
      CodeBuilder code, ClassDesc owner, String name, ClassDesc result, ClassDesc... parameters) {
    code.invokestatic(owner, name, MethodTypeDesc.of(result, parameters));
  }
}
