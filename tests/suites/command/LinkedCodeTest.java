package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Report;
import org.junit.jupiter.api.Test;

/** What the tool makes of the libraries that it is given. */
class LinkedCodeTest extends CommandCase {
  private void shell(String command) {
    user.run("sh", "-c", command).assertSuccess();
  }

  @Test
  void aLibraryWithFewOfTheSymbolsDrawsAWarningAndOneWithNoneAnError() {
    user.write("some.h", "int one(void), two(void), three(void); static int four() { return 4; }");
    user.write("one.c", "int one(void) { return 1; }");
    shell("gcc -shared -fPIC one.c -o libone.so");
    user.cxxtract("some.h", "-L.", "-lone", "-q")
        .assertSuccess()
        .assertSays("most of the headers' symbols were not found in -l one");
    user.cxxtract("some.h", "-lm", "-q").assertFailure("none of the headers' symbols", "-l m");
    user.write(
        "root.hpp",
        "#include <math.h>\ninline double f(double x) { return cbrt(x); } void hook();");
    user.cxxtract("root.hpp", "-lm", "-q").assertSuccess();
  }

  @Test
  void aLayoutThatDependsOnAnUnknownStandardIsSkipped() {
    user.write(
        "frames.hpp",
        """
        struct Head { Head() = default; long id; char kind; };
        struct Frame : Head { char flags; };
        struct Wide : Head { long extra; };
        const Frame& last();
        int flagsOf(const Frame& frame);
        inline int lastFlags() { return last().flags; }
        """);
    user.write(
        "frames.cpp",
        """
        #include "frames.hpp"
        const Frame& last() { static Frame frame; frame.flags = 9; return frame; }
        int flagsOf(const Frame& frame) { return frame.flags; }
        """);
    shell("g++ -std=c++20 -shared -fPIC frames.cpp -o libframes.so");
    user.cxxtract("frames.hpp", "-L.", "-lframes", "-q").assertSays("Frame", "--std c++17");
    Report report = user.report();
    assertEquals("unknown-layout", report.get("Frame::flags").reason());
    assertEquals("unknown-layout", report.get("lastFlags").reason());
    assertTrue(report.get("Wide::extra").isBound());
    user.runMain("void main() { IO.println(frames.Globals.flagsOf(frames.Globals.last())); }")
        .assertPrints("9");
  }

  @Test
  void aWholeArchiveRegistersItsDecoderWhoseErrorHandlerUnwindsC() {
    user.write(
        "codec.h",
        """
        #include <assert.h>
        extern int decoders, steps;
        int decode(const char* text, void (*give_up)(int));
        static inline int decode_twice(const char* text, void (*give_up)(int)) {
          assert(*text);
          return decode(text, give_up) + decode(text, give_up);
        }
        """);
    user.write(
        "codec.c",
        """
        int decoders, steps;
        int decode(const char* text, void (*give_up)(int)) {
          if (*text == '?') give_up(5);
          return ++steps;
        }
        """);
    user.write(
        "png.c", "extern int decoders; __attribute__((constructor)) void f() { ++decoders; }");
    user.write("rules.toml", "rules = { 'decode*' = { unwinds = true } }");
    shell("gcc -c -fPIC codec.c png.c && ar rc libcodec.a codec.o png.o");
    user.cxxtract(
            ("codec.h --language c --config rules.toml -L. --link-flag=-Wl,--whole-archive -lcodec"
                    + " --link-flag=-Wl,--no-whole-archive")
                .split(" "))
        .assertSuccess();
    user.runMain(
            """
            import static codec.Globals.*;
            void main() {
              for (String text : List.of("?", "", "fine")) {
                try {
                  IO.println(decode_twice(text, code -> { throw new Error("code " + code); }));
                } catch (Error e) {
                  IO.println(e instanceof AssertionError ? "assertion" : e.getMessage());
                }
              }
              IO.println(decoders());
            }
            """)
        .assertPrints("code 5", "assertion", "3", "1");
  }
}
