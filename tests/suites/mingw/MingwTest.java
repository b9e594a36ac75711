package mingw;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import harness.Result;
import harness.Target;
import harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The libraries and the types that a binding for Windows is made from. */
class MingwTest {
  private static final String MSVC = "clang-22 --target=x86_64-pc-windows-msvc -O1 ";
  private static final String MSVC_DLL = MSVC + "-shared -nostdlib -fuse-ld=lld -Wl,-noentry ";

  private Workspace user;

  @BeforeEach
  void copySources(@TempDir Path folder) {
    user = new Workspace(folder, Target.WINDOWS_X86_64);
    user.run("cp", "-rT", Project.ROOT.resolve("tests/suites/mingw/sources").toString(), ".")
        .assertSuccess();
  }

  private static String[] words(String line) {
    return line.split(" ", -1);
  }

  private Result bind(String line) {
    return user.cxxtract(words(line));
  }

  private void run(String line) {
    user.run(words(line)).assertSuccess();
  }

  @Test
  void aStructOfCWhoseLayoutTheCompilersDisputeIsSkipped() {
    user.write(
        "bits.h",
        """
        struct partly { char tag; int bits : 20 __attribute__((packed)); int rest; };
        struct holder { struct partly parts[2]; };
        struct whole { char tag; int bits : 20; } __attribute__((packed));
        static inline int rest_of(struct partly* p) { return p->rest; }
        static inline int bits_of(struct whole* w) { return w->bits; }
        """);
    bind("bits.h").assertSuccess().assertSays("the layout of", "partly", "#pragma pack(1)");
    for (String name : List.of("partly", "holder", "rest_of")) {
      assertEquals("unknown-layout", user.report().get(name).reason(), name);
    }
    user.runMain(
            """
            void main() {
              var whole = bits.whole.create();
              whole.bits(-5);
              IO.println(bits.Globals.bits_of(whole));
            }
            """)
        .assertPrints("-5");
  }

  @Test
  void debiansZlibIsFoundAndBundled() throws IOException {
    bind("zlib.h -l z --bundle").assertSuccess();
    user.runMain(
            """
            import static zlib.Globals.*;

            void main() {
              byte[] packed = new byte[100];
              long[] size = {packed.length};
              int status = compress(packed, size, new byte[1000], 1000);
              IO.println(status + " " + size[0] + " " + crc32(0, "a".getBytes(), 1));
            }
            """)
        .assertPrints("0 17 3904355907");
    assertTrue(Files.size(user.path("out/zlib.jar")) < 2_000_000, "the runtime is not stripped");
  }

  @Test
  void aCLibraryFromMsvcWorks() {
    run(MSVC_DLL + "vendor.c -Wl,-def:vendor.def -o Vendor.dll -Wl,-implib:vendor.lib");
    run(MSVC + "-fms-runtime-lib=static -fstack-protector-all -c vendor_static.c -o part.obj");
    run("x86_64-w64-mingw32-ar rcs part.lib part.obj");
    bind("vendor.h -L. -lvendor -lpart --bundle").assertSuccess();
    assertEquals("missing-symbol", user.report().get("vendor_absent").reason());
    user.runMain(
            """
            import static vendor.Globals.*;

            void main() {
              IO.println(List.of(vendor_next(), vendor_count(), vendor_twice_counted(),
                  vendor_by_ordinal(3), vendor_half(5), vendor_static(10, 1.5)));
            }
            """)
        .assertPrints("[41, 41, 82, -3, 2.5, 4]");

    run("rm Vendor.dll");
    bind("vendor.h -L. -lvendor --bundle").assertFailure("cannot find vendor.dll", "-L");
  }

  @Test
  void aUsersDllIsBundledLastEvenIfWindowsHasOneOfItsName() {
    user.write("log.hpp", "int level();\n").write("log.cpp", "int level() { return 1; }\n");
    user.gxx(words("-shared log.cpp -o log.dll")).assertSuccess();
    bind("log.hpp -L. -llog --bundle").assertSuccess();
    run("jar xf out/log.jar");
    String bundled = user.read("META-INF/cxxtract/log/windows-x86_64/bundled.txt");
    assertTrue(bundled.endsWith("\nlog.dll\n"), bundled);
  }

  @Test
  void aCppLibraryFromMsvcIsRefused() {
    user.write("sum.hpp", "__declspec(dllexport) int sum(int a, int b);\n");
    user.write("sum.cpp", "#include \"sum.hpp\"\nint sum(int a, int b) { return a + b; }\n");
    run(MSVC_DLL + "sum.cpp -o sum.dll");
    bind("sum.hpp -L. -lsum").assertFailure("is a C++ library built by MSVC", "MinGW-w64");
  }

  @Test
  void aLibraryOfAnotherSystemOrADamagedOneIsRefused() {
    run("g++ -shared -fPIC base.cpp -o libbase.so");
    bind("vendor.h -l ./libbase.so").assertFailure("libbase.so", "windows-x86_64");
    user.gxx(words("-shared base.cpp -o base.dll")).assertSuccess();
    run("truncate --size=300 base.dll");
    bind("vendor.h -L. -lbase").assertFailure("base.dll cannot be linked");
  }

  @Test
  void aCppLibraryHasTheTypesThatItHasOnLinux() {
    user.gxx(words("-shared base.cpp -o base.dll")).assertSuccess();
    // It is renamed after it is built, and only it names the DLL that it needs.
    user.gxx(words("-shared -std=c++20 shop.cpp base.dll -o built.dll")).assertSuccess();
    run("mv built.dll libshop.dll");
    bind("shop.hpp -L. -lshop --bundle").assertSuccess();
    assertEquals("missing-symbol", user.report().get("unwritten").reason());
    bind("branch.hpp --import out -L. -lshop --bundle -o second").assertSuccess();
    run("rm base.dll libshop.dll");

    String jars = user.jarsIn("out") + ":" + user.path("second/branch.jar");
    user.compile("Main.java", user.read("shop.txt"), "-cp", jars);
    user.java(List.of("-cp", Target.WINDOWS_X86_64.classPath(".:" + jars), "Main"))
        .assertPrints(
            "1005",
            "400 true",
            "shut 2",
            "[-4, -7, [-1, 2, -3], [2, -1], [6, -5], -6, -1, 4294967295, [0, -9], 65535, 64]",
            "refused;".repeat(10),
            "[true, 2, !, true]");
  }
}
