package harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;

/** What a program did. */
public record Result(List<String> command, int status, String out, String err) {
  @CanIgnoreReturnValue
  public Result assertSuccess() {
    assertEquals(0, status, this::toString);
    return this;
  }

  /** Asserts an orderly failure, not a crash, with each fragment in what was printed. */
  @CanIgnoreReturnValue
  public Result assertFailure(String... fragments) {
    assertEquals(1, status, this::toString);
    return assertSays(fragments);
  }

  @CanIgnoreReturnValue
  public Result assertSays(String... fragments) {
    for (String fragment : fragments) {
      assertTrue((err + out).contains(fragment), () -> "No '" + fragment + "' from " + this);
    }
    return this;
  }

  /** Asserts success, and the whole of the standard output. */
  @CanIgnoreReturnValue
  public Result assertPrints(String... lines) {
    assertEquals(List.of(lines), assertSuccess().out.lines().toList(), this::toString);
    return this;
  }

  @Override
  public String toString() {
    return "%.300s, which ended with %d:%n%s%s"
        .formatted(String.join(" ", command), status, err, out);
  }
}
