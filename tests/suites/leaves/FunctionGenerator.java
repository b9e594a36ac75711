package leaves;

import java.util.List;
import java.util.Random;

/** Writes random C++ functions with no undefined behaviour, loop or call that survives inlining. */
final class FunctionGenerator {
  static final int STATE_SIZE = 128;

  private static final String PRELUDE =
      """
      #include <algorithm>
      #include <bit>
      #include <cstdint>
      #include <cstring>
      #include <limits>
      namespace detail {
      #define ALWAYS __attribute__((always_inline)) inline
      struct __attribute__((packed, may_alias)) State {
        int8_t i8; uint8_t u8; int16_t i16; uint16_t u16; int32_t i32; uint32_t u32;
        int64_t i64; uint64_t u64; float f32; double f64;
        int64_t odd : 19; uint64_t wide : 37;
        unsigned char bytes[64];
      };
      typedef float Floats __attribute__((vector_size(16)));
      typedef int16_t Shorts __attribute__((vector_size(8)));
      struct Pair { float x, y; };
      // Which NaN a computation gives is the compiler's choice, so none may reach the result.
      template <class T> ALWAYS T tidy(T x) { return x != x ? T(7) : x; }
      template <class T> ALWAYS T divide(T x, T y) { return y == 0 || y == T(-1) ? x : T(x / y); }
      template <class T> ALWAYS T modulo(T x, T y) { return y == 0 || y == T(-1) ? x : T(x % y); }
      template <class T> ALWAYS T magnitude(T x) { return x < 0 ? T(0 - uint64_t(x)) : x; }
      template <class T> ALWAYS T less(T x, T y) { return x > y ? T(uint64_t(x) - uint64_t(y)) : 0; }
      template <class T> ALWAYS T more(T x, T y) {
        T sum = T(uint64_t(x) + uint64_t(y));
        return sum < x ? T(-1) : sum;
      }
      template <class T> ALWAYS auto plain(T x) { return std::make_unsigned_t<T>(x); }
      template <class T, class F> ALWAYS T whole(F x) {
        const F limit = F(std::numeric_limits<T>::max() / 2 + 1) * 2;
        return x >= F(std::numeric_limits<T>::min()) && x < limit ? T(x) : T(3);
      }
      template <class T> ALWAYS T get(const void* at) { T x; std::memcpy(&x, at, sizeof x); return x; }
      template <class T> ALWAYS void put(void* at, T x) { std::memcpy(at, &x, sizeof x); }
      }
      """;

  private record Type(String name, String field, boolean floating) {}

  private static final List<Type> INTEGERS =
      List.of(
          new Type("int8_t", "i8", false),
          new Type("uint8_t", "u8", false),
          new Type("int16_t", "i16", false),
          new Type("uint16_t", "u16", false),
          new Type("int32_t", "i32", false),
          new Type("uint32_t", "u32", false),
          new Type("int64_t", "i64", false),
          new Type("uint64_t", "u64", false),
          new Type("int64_t", "odd", false),
          new Type("uint64_t", "wide", false));
  private static final List<Type> FLOATS =
      List.of(new Type("float", "f32", true), new Type("double", "f64", true));

  // In a form, T is the type, X an operand of it, and I, F and C any integer, float or condition.
  private static final List<String> INTEGER_FORMS =
      List.of(
          "uint64_t(@X) + uint64_t(@X)",
          "uint64_t(@X) - uint64_t(@X)",
          "uint64_t(@X) * uint64_t(@X)",
          "@X & @X",
          "@X | @X",
          "@X ^ ~@X",
          "uint64_t(@X) << (@I & 63)",
          "@X >> (@I & (8 * sizeof(@T) - 1))",
          "divide(@X, @X)",
          "modulo(@X, @X)",
          "@X / 7",
          "magnitude(@X)",
          "less(@X, @X)",
          "more(@X, @X)",
          "std::min(@X, @X)",
          "std::max(@X, @X)",
          "std::popcount(plain(@X))",
          "std::countl_zero(plain(@X))",
          "std::countr_zero(plain(@X))",
          "__builtin_rotateleft8(@X, @I)",
          "__builtin_rotateright32(@X, @I)",
          "__builtin_rotateleft64(@X, @I)",
          "__builtin_bswap16(@X)",
          "__builtin_bswap64(@X)",
          "(@T(a) > @T(b)) - (@T(a) < @T(b))",
          "get<@T>(s.bytes + (@I & 31))",
          "std::bit_cast<int32_t>(tidy(float(@F)))",
          "std::bit_cast<int64_t>(tidy(double(@F)))",
          "std::bit_cast<int64_t>(Pair{tidy(float(@F)), s.f32})",
          "std::bit_cast<int64_t>(std::bit_cast<Shorts>(int64_t(@I)) >> 3)",
          "whole<@T>(@F)",
          "@I",
          "@C",
          "@C ? @X : @X");
  private static final List<String> FLOAT_FORMS =
      List.of(
          "@X + @X",
          "@X - @X",
          "@X * @X + @X",
          "@X / @X",
          "-@X",
          "__builtin_fabs(@X)",
          "__builtin_copysign(@X, tidy(@X))",
          "__builtin_sqrt(@X)",
          "__builtin_floor(@X)",
          "__builtin_ceil(@X)",
          "__builtin_rint(@X)",
          "__builtin_trunc(@X)",
          "get<@T>(s.bytes + (@I & 24))",
          "std::bit_cast<Pair>(a).y",
          "@I",
          "@F",
          "@C ? @X : @X");
  private static final List<String> CONDITIONS =
      List.of(
          "@X < @X",
          "@X <= @X",
          "@X == @X",
          "!(@X < @X)",
          "!(@X >= @X)",
          "!(@X <= @X)",
          "@X != @X",
          "@X > 0 && @C",
          "@X > @X || @C",
          "__builtin_isnormal(@F)",
          "__builtin_isfpclass(s.f32, 0x155)",
          "__builtin_isfpclass(s.f64, 0x2AA)",
          "__builtin_isunordered(@F, @F)",
          "__builtin_islessgreater(@F, @F)",
          "!__builtin_islessgreater(@F, @F)");
  private static final List<String> STATEMENTS =
      List.of(
          "s.@M = tidy(@X);",
          "s.@M = tidy(@X);",
          "if (@C) s.@M = tidy(@X); else a = @I;",
          "if (@C) return @I;",
          "switch (@I & 7) { case 1: b = @I; break; case 4: s.@M = 1; case 6: a ^= @I; }",
          "std::memmove(s.bytes + (@I & 7), s.bytes + 3, @N);",
          "std::memset(s.bytes + (@I & 7), 0xA5, @N);",
          "put(s.bytes + 4, float(s.f32));",
          "put(s.bytes + 9, std::bit_cast<double>(0x7FF4000000000123));",
          "put(s.bytes + 20, @C ? -0.0f : std::bit_cast<float>(0xFFA00001));",
          "{ Floats v = get<Floats>(s.bytes); v = __builtin_shufflevector(v, v * 3, 5, 0, 7, 2);"
              + " put(s.bytes + 32, v == v ? v : Floats{}); }");
  private static final List<String> CONSTANTS =
      List.of("0", "1", "-1", "100", "-32768", "2147483647", "0x123456789ABCDEF");

  private final Random random;

  FunctionGenerator(long seed) {
    random = new Random(seed);
  }

  /** Returns a header with the functions {@code f0}, {@code f1} and so on. */
  String header(int functions) {
    StringBuilder text = new StringBuilder(PRELUDE);
    for (int index = 0; index < functions; index++) {
      text.append("ALWAYS int64_t f" + index + "(void* state, int64_t a, int64_t b) {\n");
      text.append("  using namespace detail;\n  State& s = *static_cast<State*>(state);\n");
      for (int count = random.nextInt(4); count > 0; count--) {
        text.append("  " + fill(pick(STATEMENTS), anyType(), 2) + "\n");
      }
      text.append("  return " + expression(pick(INTEGERS), 3) + ";\n}\n");
    }
    return text.toString();
  }

  private String expression(Type type, int depth) {
    String form =
        depth > 0
            ? pick(type.floating ? FLOAT_FORMS : INTEGER_FORMS)
            : pick(List.of("a", "b", "s.@M", "s.@M", "s.@M", pick(CONSTANTS)));
    return "((%s)(%s))".formatted(type.name, fill(form, type, depth - 1));
  }

  private String fill(String form, Type type, int depth) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < form.length(); at++) {
      char letter = form.charAt(at);
      text.append(letter == '@' ? hole(form.charAt(++at), type, depth) : String.valueOf(letter));
    }
    return text.toString();
  }

  private String hole(char kind, Type type, int depth) {
    return switch (kind) {
      case 'T' -> type.name;
      case 'M' -> type.field;
      case 'N' -> String.valueOf(random.nextInt(1, 40));
      case 'X' -> expression(type, depth);
      case 'I' -> expression(pick(INTEGERS), depth);
      case 'F' -> expression(pick(FLOATS), depth);
      default -> "(" + fill(pick(CONDITIONS), anyType(), depth - 1) + ")";
    };
  }

  private Type anyType() {
    return pick(random.nextInt(3) == 0 ? FLOATS : INTEGERS);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
