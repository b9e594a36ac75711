package fuzz;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fuzz.Declaration.Kind;
import harness.Workspace;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Under a names file, what Java called before a header grew is what it calls afterwards. */
class LockedNamesTest {
  private static final int HEADERS_IN_BATCH = 100;

  private record Call(Probe probe, String form, long value) {}

  private record Named(Declaration declaration, List<String> forms) {}

  @TempDir Path folder;
  private String warnings;

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void newDeclarationsTakeNoLockedName() throws Exception {
    long first = Long.parseLong(System.getenv().getOrDefault("FUZZ_SEED", "1"));
    long end = first + Long.parseLong(System.getenv().getOrDefault("FUZZ_COUNT", "30"));
    for (long seed = first; seed < end; seed += HEADERS_IN_BATCH) {
      check(seed, Math.min(end, seed + HEADERS_IN_BATCH));
    }
  }

  private void check(long first, long end) throws Exception {
    var user = new Workspace(folder.resolve("from" + first));
    List<Declaration> headers = new ArrayList<>();
    List<Declaration> later = new ArrayList<>();
    LongStream.range(first, end)
        .forEach(
            seed -> {
              headers.add(HeaderGenerator.generate(seed));
              later.addAll(holdBack(headers.getLast(), new SplittableRandom(seed)));
            });

    List<Named> names = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    try (var loader = bind(user, headers, "v1")) {
      var binding = new Binding(loader, user.report());
      for (Declaration header : headers) {
        header.flattened().stream()
            .filter(each -> binding.entryOf(each) != null && binding.entryOf(each).isBound())
            .forEach(each -> names.add(new Named(each, binding.formsOf(each))));
        for (Probe probe : Probe.allIn(header)) {
          if (!gainsOverride(probe, later)) {
            for (String form : binding.formsOf(probe.member())) {
              calls.add(new Call(probe, form, binding.evaluate(probe, form)));
            }
          }
        }
      }
    }

    later.forEach(declaration -> declaration.isRemoved = false);
    // Such as f(int = 0) without its argument, which a new f() makes ambiguous in C++ too.
    List<String> lost = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    try (var loader = bind(user, headers, "v2")) {
      var binding = new Binding(loader, user.report());
      for (Named named : names) {
        List<String> forms = binding.formsOf(named.declaration);
        named.forms.stream().filter(form -> !forms.contains(form)).forEach(lost::add);
      }
      for (String form : lost) {
        if (!warnings.contains(form.replaceFirst(".* (\\S+)\\.(\\w+\\().*", "$1#$2"))) {
          faults.add(form + " went in silence");
        }
      }
      for (Call call : calls) {
        if (lost.contains(call.form)) {
          continue;
        }
        long value = binding.evaluate(call.probe, call.form);
        if (value != call.value) {
          String on = call.probe.on() == null ? "" : " on " + call.probe.on().qualified();
          faults.add("%s%s gave %d, and now %d".formatted(call.form, on, call.value, value));
        }
      }
    }
    System.out.printf(
        "Seeds %d to %d: %d declarations added, %d calls compared, %d names lost%n",
        first, end - 1, later.size(), calls.size(), lost.size());
    assertEquals(List.of(), faults);
    assertTrue(lost.size() <= names.size() / 25, lost::toString);
    assertTrue(!calls.isEmpty() || end - first < 10);
  }

  /** Takes a third of the declarations out, of those that no other one needs. */
  private static List<Declaration> holdBack(Declaration header, SplittableRandom random) {
    List<Declaration> removed = new ArrayList<>();
    for (Declaration each : header.flattened().reversed()) {
      if (each.parent == null || each.kind == Kind.CONSTRUCTOR || random.nextInt(3) > 0) {
        continue;
      }
      each.isRemoved = each.parent.kind != Kind.CLASS || !each.equals(each.parent.mark());
      boolean isType = each.kind == Kind.CLASS || each.kind == Kind.ENUM;
      if (isType || each.kind == Kind.NAMESPACE) {
        var mention = Pattern.compile(Pattern.quote(each.qualified()) + "\\b");
        each.isRemoved = !mention.matcher(header.print()).find();
      }
      if (each.isRemoved) {
        removed.add(each);
      }
    }
    return removed;
  }

  /** A new override takes its base's calls in C++ too. */
  private static boolean gainsOverride(Probe probe, List<Declaration> later) {
    return probe.on() != null
        && probe.on().ancestors(type -> type.bases).stream()
            .flatMap(type -> type.members.stream())
            .anyMatch(
                each ->
                    each.isVirtual
                        && each.name.equals(probe.member().name)
                        && later.contains(each));
  }

  /** Each version has symbols of its own, since both are loaded here. */
  private URLClassLoader bind(Workspace user, List<Declaration> headers, String version)
      throws Exception {
    headers.forEach(header -> user.write(header.name + ".hpp", header.print()));
    String start =
        "#include <string>\n%sinline namespace %s {\n".formatted(ValueType.SUPPORT, version);
    user.write(
        "all.hpp",
        headers.stream()
            .map(header -> "#include \"" + header.name + ".hpp\"\n")
            .collect(joining("", start, "}\n")));
    warnings =
        user.cxxtract("all.hpp", "-t", "fuzzed", "--name", version, "--names", "all.names")
            .assertSuccess()
            .err();
    URL[] jar = {user.path("out/" + version + ".jar").toUri().toURL()};
    return new URLClassLoader(jar, getClass().getClassLoader());
  }
}
