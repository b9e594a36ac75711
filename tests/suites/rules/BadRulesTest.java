package rules;

import harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule that cannot do what it says is an error at its line. */
class BadRulesTest {
  private static final String HEADER =
      """
      namespace zoo {
      struct Keeper;
      Keeper* hire(const char* name);
      void feed(Keeper* keeper, const int* portions, int count, double weight);
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "zoo::hier" = { result = "owned" }                 | Did you mean "zoo::hire"?
          "hire" = { result = "owned" }                      | Did you mean "zoo::hire"?
          "zoo::hire(int)" = { exclude = true }              | zoo::hire(const char *name)
          "zoo::hire" = { result = "mine" }                  | "owned" or "borrowed"
          "zoo::hire" = { keep = "name" }                    | Did you mean 'keeps'?
          "zoo::hire" = { rename = "class" }                 | Java does not allow
          "zoo::hire" = { free = "fire" }                    | free = "fire" names no function
          "zoo::hire" = { destroys = "this" }                | It has: name
          "zoo::feed" = { keeps = "kepper" }                 | It has: count, keeper, portions
          "zoo::feed" = { keeps = "count" }                  | nothing to keep
          "zoo::feed" = { releases = "count" }               | not a pointer or reference to a class
          "zoo::feed" = { length = { portions = "count*" } } | not an integer parameter
          "zoo::feed" = { adopts = "portions" }              | not a pointer or reference to a class
          "zoo::feed" = { result = "owned" }                 | no pointer comes back
          "zoo::feed" = { length = { count = "portions" } }  | not a pointer
          "zoo::feed" = { length = { portions = "weight" } } | not an integer parameter
          """)
  void isRefused(String rule, String advice, @TempDir Path folder) {
    new Workspace(folder)
        .write("zoo.hpp", HEADER + "inline zoo::Keeper* zoo::hire(const char* name) { return {}; }")
        .write("rules.toml", "[rules]\n" + rule)
        .cxxtract("zoo.hpp", "--config", "rules.toml")
        .assertFailure("rules.toml:2", advice);
  }
}
