package fuzz;

import java.util.List;

/**
 * The type of a parameter or a result. In the patterns, {@code %s} is a value or a number.
 *
 * @param argument what every call passes
 * @param toNumber makes a number of a value
 * @param fromNumber makes a value of a number; null if it is no result
 * @param declaration of a class or an enum
 */
record ValueType(
    String spelling, String argument, String toNumber, String fromNumber, Declaration declaration) {
  static final int NUMBER = 7;
  static final String TEXT = "345";
  static final ValueType INT = number("int");
  static final ValueType BOOL = new ValueType("bool", "true", "%s", "(%s) %% 2 == 1", null);

  static final List<ValueType> BUILT_IN =
      List.of(
          INT,
          INT,
          INT,
          BOOL,
          number("long"),
          number("long long"),
          number("unsigned"),
          number("unsigned char"),
          new ValueType("char", "7", "long((signed char)%s)", "static_cast<char>(%s)", null),
          number("short"),
          number("double"),
          new ValueType("const int&", "7", "%s", null, null),
          new ValueType("int&", null, "%s", "stored(%s)", null),
          new ValueType("const char*", "\"345\"", "atol(%s)", "digits(%s)", null),
          new ValueType("std::string", "\"345\"", "atol(%s.c_str())", "digits(%s)", null),
          new ValueType("const std::string&", "\"345\"", "atol(%s.c_str())", null, null));

  /** What the patterns call. */
  static final String SUPPORT =
      """
      #include <cstdio>
      #include <cstdlib>
      namespace detail {
      [[gnu::noinline]] inline int& stored(long n) { static int i; return i = n; }
      [[gnu::noinline]] inline const char* digits(long n) {
        static char text[24];
        std::snprintf(text, sizeof text, "%ld", n);
        return text;
      }
      }
      using detail::stored, detail::digits;
      """;

  private static ValueType number(String spelling) {
    return new ValueType(spelling, "7", "long(%s)", "static_cast<" + spelling + ">(%s)", null);
  }

  static List<ValueType> of(Declaration type) {
    String name = type.qualified();
    if (type.kind == Declaration.Kind.ENUM) {
      String cast = "static_cast<" + name + ">(%s)";
      return List.of(
          new ValueType(
              name, cast.formatted(NUMBER), "(long long)(%s)", cast.formatted("(%s) & 7"), type));
    }
    String made = "(*new " + name + "())";
    String mark = type.mark().name;
    String marked =
        "[](long n) { auto* p = new " + name + "(); p->" + mark + " = n; return p; }(%s)";
    return List.of(
        new ValueType(name, made, "%s." + mark, '*' + marked, type),
        new ValueType("const " + name + '&', made, "%s." + mark, '*' + marked, type),
        new ValueType(name + '*', '&' + made, "%s->" + mark, marked, type));
  }
}
