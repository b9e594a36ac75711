package targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Target;
import harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a target's headers and libraries come from. */
class ToolchainTest {
  private Workspace user;

  @BeforeEach
  void writeHeader(@TempDir Path folder) {
    user = new Workspace(folder, Target.HOST);
    user.write("a.hpp", "#include <string>\n#include <unistd.h>\ninline int one() { return 1; }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --target macos-aarch64                                     | linux-x86_64, linux-aarch64, windows-x86_64
          --target linux-aarch64 --sysroot absent                    | no such folder
          --target linux-aarch64 --sysroot .                         | has no stdlib.h
          --target linux-aarch64 --target linux-x86_64 --sysroot .   | --for linux-aarch64:sysroot=
          --for windows-x86_64                                       | PLATFORM:KEY=VALUE
          --for windows-x86_64:output=elsewhere                      | 'output' is no option for one target
          --target linux-aarch64 --pkg-config libzip                 | cannot describe 'libzip' for linux-aarch64
          --target linux-aarch64 --target linux-x86_64 -l zip        | linux-aarch64: cannot find the library 'zip'
          """)
  void mistakesNameTheirCause(String arguments, String message) {
    user.cxxtract(("a.hpp " + arguments).split(" ")).assertFailure(message);
  }

  @ParameterizedTest
  @CsvSource({"linux-aarch64, aarch64-linux-gnu", "windows-x86_64, x86_64-w64-mingw32"})
  void nothingOfThisMachinesSystemIsRead(String target, String folder) {
    user.cxxtract("a.hpp", "--target", target, "-I/usr/include", "--list-inputs=inputs")
        .assertSuccess();
    List<String> inputs = user.read("inputs").lines().toList();
    assertTrue(inputs.contains("/usr/" + folder + "/include/unistd.h"), inputs::toString);
    assertEquals(
        List.of(),
        inputs.stream()
            .filter(file -> file.startsWith("/usr/include/") || file.contains("x86_64-linux-gnu"))
            .toList());
  }

  @Test
  void aSysrootSuppliesTheSystem() {
    // The layout of a copied ARM system, made from the cross compiler's files.
    String script =
        """
        mkdir -p root/usr/lib/gcc root/usr/aarch64-linux-gnu
        cp -r /usr/aarch64-linux-gnu/{include,lib} root/usr/aarch64-linux-gnu
        ln -s aarch64-linux-gnu/include root/usr/include
        cd root/usr/lib/gcc
        (cd /usr/lib/gcc-cross && find . -name 'crt*.o' -o -name 'lib[gsa]*' | tar cT -) | tar x
        """;
    user.run("bash", "-ec", script).assertSuccess();
    user.write("root/usr/include/board.h", "#define PINS 40");
    user.cxxtract("board.h", "--target=linux-aarch64", "--sysroot=root", "--depfile=inputs")
        .assertSuccess();
    String inputs = user.read("inputs");
    assertTrue(inputs.contains(user.path("root/usr/aarch64-linux-gnu/lib/libc.so.6").toString()));
    assertFalse(inputs.contains("  /usr/aarch64-linux-gnu"), inputs);
  }
}
