package fuzz;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import harness.Workspace;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is past a limit of the class file costs only itself. */
class JavaLimitsTest {
  private static String repeated(int count, String pattern, String separator) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(joining(separator));
  }

  @Test
  void nothingTooLargeReachesJavac(@TempDir Path folder) {
    var user = new Workspace(folder);
    user.write(
        "large.hpp",
        """
        enum class Many : long { %s };
        struct Constants { enum : long { %s }; };
        struct Wide { %s };
        inline long most(%s) { return a0 + a119; }
        inline long excess(%s) { return 0; }
        template <class T> struct AVeryLongNameForATemplate { struct Inner { int n = 3; }; };
        inline %sint%s::Inner deep() { return {}; }
        struct large { int n = 4; };
        namespace other { inline int five() { return 5; } }
        """
            .formatted(
                repeated(3001, "e%1$d = %1$dL << 32", ",\n"),
                repeated(6001, "c%d", ",\n"),
                repeated(4501, "int f%d;", "\n"),
                repeated(120, "long a%d", ", "),
                repeated(121, "long a%d", ", "),
                "AVeryLongNameForATemplate<".repeat(12),
                ">".repeat(12)));
    user.cxxtract("large.hpp").assertSuccess();
    user.runMain(
            """
            import large.*;
            void main() {
              IO.println(Many.of(2999L << 32) == Many.e2999);
              IO.println(Constants.c5999 + " " + Wide.create().f4500());
              IO.println(Globals.most(%s));
              IO.println(Globals.deep().n() + large_.create().n());
            }
            """
                .formatted(repeated(120, "%d", ", ")))
        .assertPrints("true", "5999 0", "119", "7");
    var report = user.report();
    assertEquals("too-many-enumerators", report.get("Many::e3000").reason());
    assertEquals("too-many-members", report.get("Constants::c6000").reason());
    assertEquals("too-many-parameters", report.get("excess").reason());
  }
}
