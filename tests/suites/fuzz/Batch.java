package fuzz;

import static java.util.stream.Collectors.joining;

import harness.Result;
import harness.Workspace;
import java.util.List;

/** Binds headers in one run of the tool, and compares Java's values with those of a GCC program. */
final class Batch {
  /** GCC refuses the headers, so they prove nothing about the tool. */
  static final class InvalidHeaders extends Exception {
    InvalidHeaders(String message) {
      super(message);
    }
  }

  private final Workspace user;
  private final List<Declaration> headers;
  private int comparisons;

  Batch(Workspace user, List<Declaration> headers) {
    this.user = user;
    this.headers = headers;
  }

  int comparisons() {
    return comparisons;
  }

  List<String> findFaults() throws InvalidHeaders {
    headers.forEach(header -> user.write(header.name + ".hpp", header.print()));
    user.write(
        "all.hpp",
        headers.stream()
            .map(header -> "#include \"" + header.name + ".hpp\"\n")
            .collect(joining("", ValueType.SUPPORT + "inline void anchor() {}\n", "")));
    Result oracle =
        Oracle.ask(
            user,
            headers.stream().flatMap(header -> Probe.allIn(header).stream()).map(Probe::inCxx),
            List.of("-std=c++20"));
    if (oracle.status() != 0) {
      throw new InvalidHeaders(oracle.err());
    }
    Result run = user.cxxtract("all.hpp", "-t", "fuzzed");
    if (run.status() == 0) {
      String[] recipes = headers.stream().map(Recipe::of).toArray(String[]::new);
      run = user.runClass(Comparison.class, Oracle.JVM_FLAGS, recipes);
    }
    if (run.status() != 0) {
      return List.of(run.toString());
    }
    List<String> lines = run.out().lines().toList();
    comparisons = Integer.parseInt(lines.getFirst());
    return lines.subList(1, lines.size());
  }
}
