package leaves;

import harness.Result;
import harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Short compiled functions and known overriders are called the quick way, and nothing else is. */
class ShortcutTest {
  // The library's copy of an inline function adds 1000, which shows whose code has run.
  private static final String HEADER =
      """
      #ifndef COPY
      #define COPY 0
      #endif
      struct Point { double x, y, z; };
      int subtract(int a, int b);
      int spin(int rounds);
      int archived(int a);
      int compiled(int a);
      extern "C" int negate(int a);
      Point pointAt(double x);
      void listen(void (*listener)());

      struct Counter {
        virtual ~Counter();
        virtual int plus(int amount) const;
        virtual int times(int factor) const { return count * factor + COPY; }
        virtual Point corner() const { return {1.0 * count + COPY, 2, 3}; }
        __attribute__((visibility("hidden"))) virtual int hidden() const { return count + COPY; }
        int count = 7;
      };
      struct Padding { virtual ~Padding(); long space = 0; };
      struct Second : Padding, Counter { int plus(int amount) const override; };
      struct Shared : Padding, virtual Counter { ~Shared(); };
      struct Shape { virtual ~Shape() = default; virtual int sides() const = 0; };
      struct Square : Shape { int sides() const override { return 4 / divisor; } int divisor = 1; };
      Counter& overriding();
      struct Hollow {
        virtual ~Hollow() = default;
        virtual int get() const { __builtin_unreachable(); }
      };
      """;

  private static final String LIBRARY =
      """
      #ifdef CHANGED
      #define COPY 2000
      #else
      #define COPY 1000
      #endif
      #include "quick.hpp"
      #include <stdexcept>
      void (*heard)();
      void listen(void (*listener)()) { heard = listener; }
      #ifdef CHANGED
      int subtract(int, int) { throw std::runtime_error("changed"); }
      int negate(int a) { heard(); return -a; }
      int Counter::plus(int amount) const { heard(); return count + amount; }
      #else
      int subtract(int a, int b) { return a - b; }
      int negate(int a) { return -a; }
      int Counter::plus(int amount) const { return count + amount; }
      #endif
      int spin(int rounds) { for (volatile int i = 0; i < rounds; i = i + 1) {} return rounds; }
      Point pointAt(double x) { return {x, x, x}; }
      Counter::~Counter() = default;
      Padding::~Padding() = default;
      Shared::~Shared() = default;
      int Second::plus(int amount) const { return count - amount; }
      Counter& overriding() {
        static struct : Counter {
          int plus(int) const override { throw std::runtime_error("overridden"); }
          int times(int) const override { return -1; }
        } object;
        return object;
      }
      """;

  private static final String MAIN =
      """
      import module java.base;
      import org.cxxtract.internal.leaf.Shortcut;
      import org.cxxtract.internal.type.NativeLibrary;
      import org.cxxtract.metadata.Call;
      import quick.*;

      int shortCalls() throws Exception {
        Field calls = Shortcut.class.getDeclaredField("calls");
        calls.setAccessible(true);
        return calls.getInt(null);
      }

      void show(String name, Supplier<Object> call) throws Exception {
        int before = shortCalls();
        Object result;
        try {
          result = call.get();
        } catch (RuntimeException e) {
          result = e.getMessage();
        }
        IO.println(name + " " + result + (shortCalls() > before ? " short;" : ";"));
      }

      void main() throws Exception {
        int[] heard = {0};
        Globals.listen(() -> heard[0]++);
        Counter counter = Counter.create();
        show("subtract", () -> Globals.subtract(5, 3));
        show("spin", () -> Globals.spin(3));
        show("archived", () -> Globals.archived(1));
        show("compiled", () -> Globals.compiled(1));
        show("pointAt", () -> Globals.pointAt(2).z());
        show("plus", () -> counter.plus(1));
        show("times", () -> counter.times(2));
        show("corner", () -> counter.corner().x());
        show("hidden", () -> counter.hidden());
        show("second plus", () -> Second.create().plus(1));
        show("second times", () -> Second.create().times(3));
        show("shared plus", () -> Shared.create().plus(2));
        show("overriding plus", () -> Globals.overriding().plus(1));
        show("overriding times", () -> Globals.overriding().times(1));
        Counter subclass = new Counter.Subclass() {
          @Override
          public int times(int factor) {
            return -super.times(factor);
          }
        };
        show("subclass times", () -> subclass.times(2));
        show("subclass plus", () -> subclass.plus(2));
        Square square = Square.create();
        show("sides", () -> square.sides());
        square.divisor(0);
        show("no sides", () -> square.sides());
        NativeLibrary library = NativeLibrary.of(Counter.class);
        show("negate", () -> Shortcut.check(library.leaf("?negate"), library.symbols()) != null);
        String hollow = Hollow.class.getMethod("get").getAnnotation(Call.class).value();
        show("hollow", () -> library.leaf("?" + hollow) != null);

        long sum = 0;
        for (int i = 0; i < 1000; i++) {
          sum += counter.plus(i) + Globals.negate(i);
        }
        IO.println("sum " + sum + ", heard " + heard[0]);
      }
      """;

  @TempDir static Path folder;
  private static Workspace user;

  @BeforeAll
  static void bind() {
    user = new Workspace(folder);
    user.write("quick.hpp", HEADER).write("quick.cpp", LIBRARY).write("changed/.keep", "");
    user.write("archived.cpp", "int archived(int a) { return a + 10; }");
    user.write("compiled.cpp", "int compiled(int a) { return a + 20; }");
    user.write("preloaded.cpp", "int subtract(int, int) { throw 1; }");
    gxx("-shared quick.cpp -o libquick.so");
    gxx("-shared quick.cpp -DCHANGED -o changed/libquick.so");
    gxx("-shared preloaded.cpp -o libpreloaded.so");
    gxx("-c archived.cpp");
    user.run("ar", "rc", "libarchived.a", "archived.o").assertSuccess();
    user.cxxtract("quick.hpp -L. -lquick -larchived --source compiled.cpp".split(" "))
        .assertSuccess();
    user.compile(
        "Main.java", MAIN, "-cp", user.jarsIn("out"), "-d", user.path("classes").toString());
  }

  private static void gxx(String arguments) {
    user.gxx(("-O2 -fPIC " + arguments).split(" ")).assertSuccess();
  }

  private static Result run(String variable, String value) {
    return new Workspace(folder)
        .setenv(variable, value)
        .java(List.of("-Dcxxtract.upgrades=accept", "-cp", "classes:" + user.jarsIn("out"), "Main"))
        .assertSuccess();
  }

  @Test
  void theCodeThatWasReadIsCalledTheQuickWay() {
    run("LD_LIBRARY_PATH", ".")
        .assertPrints(
            """
            subtract 2 short;
            spin 3;
            archived 11 short;
            compiled 21 short;
            pointAt 2.0 short;
            plus 8 short;
            times 14;
            corner 7.0;
            hidden 7;
            second plus 6 short;
            second times 21;
            shared plus 9 short;
            overriding plus overridden;
            overriding times -1;
            subclass times -14;
            subclass plus 9 short;
            sides 4;
            no sides / by zero;
            negate true;
            hollow false;
            sum 7000, heard 0
            """
                .split("\n"));
  }

  @Test
  void anUpgradeMayThrowAndCallBack() {
    run("LD_LIBRARY_PATH", "changed")
        .assertSays("subtract changed;", "plus 8;", "negate false;", "sum 7000, heard 2003")
        .assertSays("pointAt 2.0 short;", "times 2014;", "hidden 2007;");
  }

  @Test
  void aPreloadedFunctionMayThrow() {
    run("LD_PRELOAD", user.path("libpreloaded.so").toString())
        .assertSays("subtract C++ threw a value of type int;", "plus 8 short;");
  }
}
