package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Headers as people write and keep them. */
class HeadersTest extends CommandCase {
  @Test
  void theSummaryNamesAClassWithNoMembersAndTheOptionThatOpensIt() {
    user.write("include/model/model.h", "namespace detail { struct Model { int links = 1; }; }")
        .write(
            "include/parser/parser.hpp",
            "#include <model/model.h>\n"
                + "namespace robot { inline detail::Model parse() { return {}; } }")
        .cxxtract("parser/parser.hpp", "-Iinclude")
        .assertSuccess()
        .assertSays("Java can use 0 of the 1 bound functions", "--instantiate 'detail::Model'");
    user.cxxtract("parser/parser.hpp", "-Iinclude", "--instantiate", "detail::Model")
        .assertSuccess()
        .assertSays("Java can use 1 of the 1 bound functions");
  }

  @Test
  void pathsMayHoldPunctuationAndLinks() throws IOException {
    String odd = " \"it's\"; $(a) ${b} [#1";
    user.write("real/b.hh", "#include <c.h>\nint f();\ninline int größe() { return f() + C; }")
        .write("include" + odd + "/c.h", "#define C 1")
        .write("library" + odd + "/f.c", "int g() { return 2; }")
        .write("source" + odd + "/f.cpp", "extern \"C\" int g(); int f() { return g(); }");
    Files.createSymbolicLink(user.path("headers" + odd), Path.of("real"));
    user.run("sh", "-c", "cd library* && gcc -shared -fPIC f.c -o libg.so").assertSuccess();
    String output = "out%2F" + odd;
    user.cxxtract(
            "headers" + odd + "/b.hh",
            "-Iinclude" + odd,
            "-Llibrary" + odd,
            "-lg",
            "--source=source" + odd + "/f.cpp",
            "--depfile=b.d",
            "--output=" + output)
        .assertSuccess();
    Files.move(user.path(output), user.path("out"));
    user.runMain("void main() { IO.println(b.Globals.größe()); }").assertPrints("3");

    user.write("Makefile", user.read("b.d").replaceFirst(".*", "all: \\\\"));
    user.run("make").assertSuccess();
    user.run("sh", "-c", "cmake -S out/src/cpp -B build -G Ninja && ninja -C build -n")
        .assertSuccess();
    user.run(
            "sh",
            "-c",
            "cd build && g++ @stubs.cpp.flags -I../out/src/cpp -fsyntax-only"
                + " ../out/src/cpp/stubs.cpp")
        .assertSuccess();

    Files.move(user.path("library" + odd), user.path("a:b"));
    user.cxxtract("a.hpp", "-La:b", "-lg").assertFailure("':'", "--bundle");
  }

  @Test
  void cxx98Binds() {
    user.write(
            "b.H",
            """
            #include <memory>
            struct Odd {};
            struct Halver {
              virtual int half(register int n) throw(Odd) { if (n % 2) throw Odd(); return n / 2; }
              virtual ~Halver() throw() {}
            };
            inline std::auto_ptr<Halver> make() { return std::auto_ptr<Halver>(new Halver); }
            inline int use(std::auto_ptr<Halver> halver) { return halver->half(8); }
            """)
        .cxxtract("b.H")
        .assertSuccess()
        .assertSays("using --std");
    user.runMain(
            """
            import b.*;
            void main() {
              IO.println(Globals.use(Globals.make()));
              try {
                new Halver.Subclass() {}.half(3);
              } catch (org.cxxtract.CppException e) {
                IO.println(e.cppType());
              }
            }
            """)
        .assertPrints("4", "Odd");
    user.write("c.hpp", "struct Old { int constexpr; Old() {} };")
        .cxxtract("c.hpp")
        .assertFailure("c.hpp:1", "C++11");
  }

  @Test
  void cxx23Binds() {
    user.write(
            "b",
            """
            struct Grid {
              int operator[](int row, int column) const { return row * 10 + column; }
              static int operator()(int n) { return n + 1; }
              int corner(this const Grid& self) { return self[1, 1]; }
            };
            """)
        .cxxtract("b")
        .assertSuccess();
    user.runMain(
            """
            void main() {
              var grid = b.Grid.create();
              IO.println(grid.get(2, 3) + " " + b.Grid.invoke(1) + " " + grid.corner());
            }
            """)
        .assertPrints("23 2 11");
  }

  @Test
  void oldAndGnuCBinds() {
    user.write(
            "b.h",
            """
            #ifdef __cplusplus
            extern "C" {
            #endif
            #define bool _Bool
            #define value 2
            #define slot(n) add(n, value)
            static add(a, b) char b; { return a + b; }
            static __inline__ bool small(int n) { return ({ typeof(n) m = n ?: 9; m < 5; }); }
            int magnitude(int) __asm__("abs");
            #ifdef __cplusplus
            }
            #endif
            """)
        .cxxtract("b.h", "--instantiate", "slot(int)")
        .assertSuccess();
    user.runMain(
            """
            import static b.Globals.*;
            void main() { IO.println(slot(magnitude(-1)) + " " + small(0)); }
            """)
        .assertPrints("3 false");
  }

  @Test
  void aMacroMayHaveAnyNameThatTheStubsUse() throws IOException {
    String api =
        """
        #include <functional>
        #include <map>
        #include <string>
        #include <vector>
        struct Shape {
          virtual ~Shape() {}
          virtual std::string label(int COUNT) { return std::string(COUNT, 'x'); }
          std::vector<int> sides;
          std::map<std::string, int> marks;
        };
        inline std::string describe(Shape& shape) { return shape.label(2); }
        inline int twice(std::function<int(int)> f) { return f(f(1)); }
        inline int lesser(int a, int b) { return a < b ? a : b; }
        #define COUNT 9
        #define slot 4
        #define out lesser(slot, COUNT)
        #define min(a, b) lesser(a, b)
        #define CAPPED(n) min(n, out)
        """;
    user.write("b.hpp", api).cxxtract("b.hpp").assertSuccess();
    String skipped = user.run("grep", "-c", "\"skipped\"", "out/report.json").out();

    Set<String> names = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Project.ROOT.resolve("stubgen/support/cxxtract"))) {
      for (Path file :
          Stream.concat(
                  files.filter(Files::isRegularFile), Stream.of(user.path("out/src/cpp/stubs.cpp")))
              .toList()) {
        Pattern.compile("\\b[A-Za-z][a-z_]*\\b")
            .matcher(Files.readString(file).replaceAll("//.*", ""))
            .results()
            .map(MatchResult::group)
            .forEach(names::add);
      }
    }
    names.removeAll(Set.of("defined", "lesser", "int", "and", "or", "not"));
    user.write(
            "others.hpp",
            names.stream()
                .map(name -> "#ifndef %1$s\n#define %1$s @\n#endif\n".formatted(name))
                .collect(Collectors.joining()))
        .write("b.hpp", api + "#include \"others.hpp\"\n")
        .cxxtract("b.hpp")
        .assertSuccess();
    assertEquals(
        skipped,
        user.run("sh", "-c", "grep -v others.hpp out/report.json | grep -c '\"skipped\"'").out());
    user.runMain(
            """
            import static b.Globals.*;
            void main() {
              IO.println(describe(new b.Shape.Subclass() {}) + twice(n -> n * 3));
              IO.println(slot + " " + out() + " " + min(1, 2) + " " + CAPPED(7));
            }
            """)
        .assertPrints("xx9", "4 4 1 4");
  }

  @Test
  void anInitialiserThatCannotRunIsNamed() {
    user.write(
        "b.hpp",
        TWO
            + """
            void enrol();
            namespace { struct Enrol { Enrol() { enrol(); } } enrolled; }
            __attribute__((constructor)) static void start() { enrol(); }
            """);
    for (String outcome : new String[] {"Wrote", "Up to date"}) {
      String warnings = user.cxxtract("b.hpp").assertSuccess().assertSays(outcome).err();
      assertTrue(
          warnings.endsWith("\n  b.hpp:3 needs `enrol()`\n  b.hpp:4 needs `enrol()`\n"), warnings);
    }
    var entry = user.report().get("(anonymous namespace)::enrolled (initialiser)");
    assertEquals(
        "missing-symbol " + user.path("b.hpp") + ":3",
        entry.reason() + " " + entry.file() + ":" + entry.line());
    assertEquals("function", user.report().get("start() (initialiser)").kind());
  }

  @Test
  void anErrorInATemplateCostsOnlyTheMemberThatHasIt() {
    user.write(
            "a.hpp",
            """
            template <class T> struct Span {
              const int length;
              T items[2];
              void clear() { length = 0; }
              T& operator[](int index) { return items[index]; }
            };
            inline Span<int> span() { return {2, {4, 5}}; }
            """)
        .cxxtract("a.hpp")
        .assertSuccess();
    assertEquals("does-not-compile", user.report().get("Span<int>::clear").reason());
    user.runMain(
            """
            void main() {
              IO.println(a.Globals.span().get(1));
              try {
                a.Globals.span().get(2);
              } catch (IndexOutOfBoundsException e) {
                IO.println("checked");
              }
            }
            """)
        .assertPrints("5", "checked");

    user.write("b.hpp", "template <class T> void f() { nothing = 1; }\nint g(;")
        .cxxtract("b.hpp")
        .assertFailure("b.hpp:2");
  }

  @Test
  void typesHaveTheNamesThatUsersKnow() {
    user.write(
            "a.hpp",
            """
            namespace a {
            namespace generic::lazy { struct Parser { int depth = 1; }; }
            namespace detail::io { inline int flush() { return 2; } }
            namespace geometry { inline int sides() { return 3; } }
            namespace lazy = generic::lazy;
            namespace io = detail::io;
            namespace geo = geometry;
            template <class T> struct Result { T value; };
            struct Cursor {
              using iterator_category = void;
              using reference = Result<int>;
              reference operator*() const { return {4}; }
            };
            }
            """)
        .cxxtract("a.hpp")
        .assertSuccess();
    user.runMain(
            """
            void main() {
              a.Result_int result = a.Cursor.create().deref();
              IO.println("" + a.lazy.Parser.create().depth() + a.io.Globals.flush()
                  + a.geometry.Globals.sides() + result.value());
            }
            """)
        .assertPrints("1234");
  }

  @Test
  void anIteratorMayComeBeforeTheContainerThatItDependsOn() {
    user.write(
            "a.hpp",
            """
            template <class C> struct Walker {
              using Value = typename C::Value;
              Value current;
              Value get() const { return current; }
            };
            template <class T> struct Tree {
              using Value = T;
              typename Walker<Tree>::Value root = 6;
              Walker<Tree> first() const { return {root}; }
            };
            inline int look(const Walker<Tree<int>>* walker) { return walker ? 1 : 0; }
            using Early = Walker<Tree<int>>;
            using Ints = Tree<int>;
            """)
        .cxxtract("a.hpp")
        .assertSuccess();
    user.runMain("void main() { IO.println(a.Ints.create().first().get()); }").assertPrints("6");
  }

  @Test
  void aModuleIsRefusedWithWhatToDo() {
    user.write("geo.cppm", "export module geo;\nexport int area(int a, int b) { return a * b; }")
        .cxxtract("geo.cppm")
        .assertFailure("geo.cppm is the interface of a C++20 module", "copy the file to a header");
    user.write("b.hpp", "#pragma once\nimport geo;\n")
        .cxxtract("b.hpp")
        .assertFailure("b.hpp:2: it imports a C++20 module", "#include");
  }
}
