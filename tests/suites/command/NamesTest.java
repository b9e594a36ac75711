package command;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Result;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NamesTest extends CommandCase {
  private static final String FIRST =
      """
      struct Log {
        struct { int depth; } limits;
        int put(unsigned) { return 1; }
        int operator[](int) { return 2; }
        int old() { return 0; }
        int say(const char*, ...) { return 5; }
      };
      """;
  private static final String SECOND =
      """

      struct Log {
        struct { int depth; } limits;
        int put(long) { return 3; }
        int get(int) { return 4; }
        int say(const char*, ...) { return 5; }
        int say(const char*, int) { return 6; }
        int put(unsigned) { return 1; }
        int operator[](int) { return 2; }
      };
      """;

  private Result bind(String header) {
    return user.write("a.hpp", header).cxxtract("a.hpp", "--names", "locks/a.names");
  }

  @Test
  void aLockKeepsEachNameAndReportsTheLostOnes() {
    bind(FIRST).assertSuccess();
    String lock = user.read("locks/a.names");
    assertTrue(lock.contains("\na.Log#put(long) = Log::put(unsigned int)\n"), lock);
    assertFalse(lock.contains("a.hpp"), lock);
    bind(FIRST).assertSuccess().assertSays("Up to date");

    user.write("locks/a.names", ("# Ours.\n" + lock).replace("\n", " \r\n").getBytes(UTF_16));
    Result upgrade = bind(SECOND).assertSuccess().assertSays("a.Log#old() was Log::old()");
    assertEquals(
        2,
        upgrade
            .err()
            .lines()
            .filter(line -> line.contains(" was ") || line.contains("gone"))
            .count(),
        upgrade::toString);
    assertTrue(user.read("locks/a.names").startsWith("# Ours.\n"));
    user.runMain(
            """
            void main() {
              var log = a.Log.create();
              IO.println("" + log.put(0L) + log.get(0) + log.put_long(0) + log.get_(0));
              IO.println(log.say("%d", 3));
            }
            """)
        .assertPrints("1234", "5");
  }

  @Test
  void aLockKeepsProtectedMembersAndAliasedPackages() {
    String first =
        """
        namespace x::plain::io { inline int flush() { return 9; } }
        class Log {
         public:
          virtual ~Log() = default;
          int open(long) { return 0; }
         protected:
          int put(unsigned) { return 1; }
          int mark(long) { return 2; }
          int size(long) { return 3; }
          virtual int hook(unsigned) { return 4; }
          // More.
        };
        """;
    bind(first).assertSuccess();
    String lock = user.read("locks/a.names");
    assertTrue(lock.contains("\na.Log.Subclass#put(long) = Log::put(unsigned int)\n"), lock);

    String second =
        first
                .replace("protected:", "int mark(int) { return 5; } protected:")
                .replace("int put(", "int put(long) { return 6; } int put(")
                .replace("int hook(", "int hook(long) { return 7; } virtual int hook(")
                .replace("int size(long)", "public: int size(long) const")
                .replace("// More.", "protected: int open(int) { return 8; }")
                .replace("virtual int", "protected: virtual int")
            + "namespace x { namespace io = plain::io; }";
    Result upgrade = bind(second).assertSuccess();
    assertFalse(upgrade.err().contains(" was "), upgrade::toString);
    user.runMain(
            """
            class Mine extends a.Log.Subclass {
              String all() {
                return "" + open(0) + put(0L) + mark(0) + size(0) + hook(0L)
                    + mark_int(0) + put_long(0) + hook_long(0) + open_int(0);
              }
            }
            void main() { IO.println(new Mine().all() + a.x.plain.io.Globals.flush()); }
            """)
        .assertPrints("0123456789");
  }

  @Test
  void withNoLockARunNamesWhatMoved() {
    user.write("a.hpp", FIRST).cxxtract("a.hpp").assertSuccess();
    user.write("a.hpp", SECOND)
        .cxxtract("a.hpp", "-q")
        .assertSuccess()
        .assertSays(
            "a.Log#put(long) was Log::put(unsigned int), and now reaches Log::put(long)",
            "a.Log#get(int) was Log::operator[](int)");
  }

  @Test
  void aDamagedLockIsRefusedAndLeft() {
    String heading = "cxxtract names 1, for package a\n";
    Map.of(
            "int f();\n",
            "a.names:1: this line does not start a names file",
            "cxxtract names 1, for package b\n",
            "holds the names of package b",
            heading + "<<<<<<< HEAD\n",
            "a.names:2: this line has an unresolved merge conflict",
            heading + "a.Globals#tw",
            "a.names:2: this line is not 'Java name = C++ declaration'",
            heading + "a.X { int y; } = X\n",
            "does not start with a Java name",
            heading + "a.X = X\na.X = Y\n",
            "a.names:3: this line gives a.X a second meaning",
            heading + "a.X = X\na.x = x\n",
            "only in case")
        .forEach(
            (text, message) -> {
              user.write("locks/a.names", text);
              bind(TWO).assertFailure(message);
              assertEquals(text, user.read("locks/a.names"));
            });
  }
}
