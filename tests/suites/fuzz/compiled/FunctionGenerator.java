package fuzz.compiled;

import fuzz.compiled.Expression.Call;
import fuzz.compiled.Expression.Literal;
import java.util.ArrayList;
import java.util.List;

/** Writes functions whose names GCC mangles in its own way, and ones with many parameters. */
final class FunctionGenerator {
  /** {@code @} is the name, and {@code #} a default argument with its equals sign. */
  private record Template(String declaration, String instance) {
    Template(String declaration) {
      this(declaration, "<%1$s>");
    }
  }

  private static final List<Template> TEMPLATES =
      List.of(
          new Template("template <class T> API T @(T x)"),
          new Template(
              "template <class T, std::enable_if_t<std::is_scalar_v<T>, int> #0> API T @(T x)"),
          new Template(
              "template <class T, std::enable_if_t<(sizeof(T) > 0)>* #nullptr> API T @(T x)"),
          new Template("template <class T, decltype(nullptr) #nullptr> API T @(T x)"),
          new Template("template <class T> API std::enable_if_t<std::is_scalar_v<T>, T> @(T x)"),
          new Template(
              "template <class T> API std::enable_if_t<std::is_scalar<T>::value, T> @(T x)"),
          new Template(
              "template <class T> API typename std::enable_if<detail::Trait<T>::value"
                  + " && !std::is_void<T>::value, T>::type @(T x)"),
          new Template(
              "template <class T> API auto @(T x) -> std::decay_t<decltype(std::move(x))>"),
          new Template("template <class T> [[gnu::abi_tag(\"t\")]] API T @(T x)"),
          new Template("template <auto N, class T> API T @(T x)", "<3, %1$s>"),
          new Template("template <class T, T* P> API T @(T x)", "<%1$s, nullptr>"),
          new Template(
              "template <template <class...> class W, class T> API T @(T x)",
              "<detail::Shell, %1$s>"));

  private static final List<Template> CONSTRAINED =
      List.of(
          new Template("template <detail::Small T> API T @(T x)"),
          new Template("template <class T> requires detail::Small<T> API T @(T x)"),
          new Template("template <class T> API T @(T x) requires(sizeof(T) < 9)"),
          new Template("template <detail::Small... U, class T> API T @(T x)", "<char, %1$s>"));

  /**
   * Each gives a reference to state that the library and its user must share, and then its count.
   */
  private static final List<List<String>> STATES =
      List.of(
          List.of(
              "inline API std::string& @() { static std::string s; return s; }",
              "@() += 'x'",
              "@().size()"),
          List.of(
              "inline API detail::Tagged& @() { static detail::Tagged t; return t; }",
              "++@().n",
              "@().n"),
          List.of(
              "inline API long& @(detail::Tagged = {}) { static detail::Tagged t; return t.n; }",
              "++@()",
              "@()"),
          List.of("inline API long& @() { static detail::Tagged t; return t.n; }", "++@()", "@()"),
          List.of(
              "inline API detail::Tagged& @(bool b) { if (b) { static detail::Tagged t{5}; return"
                  + " t; } return []() -> auto& { static detail::Tagged t; return t; }(); }",
              "++@(true).n, ++@(false).n", "@(true).n * 10 + @(false).n"),
          List.of(
              "inline API std::string& @(bool b) { if (b) { static std::string s; return s; }"
                  + " static std::string s; return s; }",
              "@(true) += \"xy\", @(false) += 'x'",
              "@(true).size() * 10 + @(false).size()"),
          List.of("template <class T> API detail::Tagged @;", "++@<int>.n", "@<int>.n"),
          List.of(
              "template <auto N> API long& @() { static long n; return n; }", "++@<1>()", "@<1>()"),
          List.of(
              "template <class T> struct API @ { static std::string& s() { static std::string s;"
                  + " return s; } };",
              "@<int>::s() += 'x'",
              "@<int>::s().size()"));

  private final Library library;

  FunctionGenerator(Library library) {
    this.library = library;
  }

  void generate() {
    addTemplate();
    addState();
    addWideFunction();
  }

  private void addTemplate() {
    boolean isConstrained = library.build.hasConcepts() && library.oneIn(3);
    Template template = library.pick(isConstrained ? CONSTRAINED : TEMPLATES);
    String name = library.newName("template");
    String type = library.pick(List.of("int", "long", "double"));
    String head = template.declaration.replace("@", name);
    String instance = name + template.instance.formatted(type);
    library.declare("namespace detail { %s; }", head.replace("#", "= "));
    library.declare("inline long via%s(%s x) { return detail::%s(x); }", name, type, instance);
    library.define(
        "namespace detail { %s { return x * %d; } template %s %s(%s); }",
        head.replaceAll("#\\w+", ""), library.smallNumber(), type, instance, type);
    library.uses.add(new Call("via" + name, new Literal(library.smallNumber())));
  }

  private void addState() {
    List<String> state = library.pick(STATES);
    String name = library.newName("state");
    library.declare("namespace detail { %s }", state.get(0).replace("@", name));
    library.declare("API void grow%s();", name);
    library.define("void grow%s() { %s; }", name, state.get(1).replace("@", "detail::" + name));
    library.declare(
        "inline long count%1$s() { grow%1$s(); return %2$s; }",
        name, state.get(2).replace("@", "detail::" + name));
    library.uses.add(new Call("count" + name));
  }

  private void addWideFunction() {
    List<String> parameters = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    String sum = "0";
    for (int i = library.random.nextInt(24); i > 0; i--) {
      String type = library.pick(Library.NUMBERS);
      parameters.add(type + " p" + i);
      arguments.add(new Literal(library.smallNumber()));
      sum += " + %1$d * long(p%1$d)".formatted(i);
    }
    String name = library.newName("wide");
    String head =
        "%sAPI %s%s %s(%s)"
            .formatted(
                library.oneIn(3) ? "" : "extern \"C\" ",
                library.oneIn(6) ? "__attribute__((ms_abi)) " : "",
                library.pick(List.of("short", "unsigned", "long", "float", "double")),
                name,
                String.join(", ", parameters));
    library.declare("%s;", head);
    library.define("%s { return %s; }", head, sum);
    library.uses.add(new Call(name, arguments));
  }
}
