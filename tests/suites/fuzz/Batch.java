package fuzz;

import static java.util.stream.Collectors.joining;

import harness.Report;
import harness.Result;
import harness.Workspace;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cxxtract.Binder;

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
  private final Map<Probe, Long> expected = new HashMap<>();
  private final List<String> faults = new ArrayList<>();
  private Binding binding;
  private int comparisons;

  Batch(Workspace user, List<Declaration> headers) {
    this.user = user;
    this.headers = headers;
  }

  int comparisons() {
    return comparisons;
  }

  List<String> findFaults() throws IOException, InvalidHeaders {
    headers.forEach(header -> user.write(header.name + ".hpp", header.print()));
    user.write(
        "all.hpp",
        headers.stream()
            .map(header -> "#include \"" + header.name + ".hpp\"\n")
            .collect(joining("", ValueType.SUPPORT + "inline void anchor() {}\n", "")));
    askCxx();
    Result run = user.cxxtract("all.hpp", "-t", "fuzzed");
    if (run.status() != 0) {
      return List.of(run.toString());
    }
    URL[] jar = {user.path("out/fuzzed.jar").toUri().toURL()};
    try (var loader = new URLClassLoader(jar, getClass().getClassLoader())) {
      binding = new Binding(loader, user.report());
      Binder.verify(loader.loadClass("fuzzed.Globals"));
      for (Declaration header : headers) {
        if (isReported(header)) {
          Probe.allIn(header).forEach(this::compare);
        }
      }
    } catch (ClassNotFoundException | LinkageError e) {
      faults.add(e.toString());
    }
    return faults;
  }

  private void askCxx() throws InvalidHeaders {
    List<Probe> probes = headers.stream().flatMap(header -> Probe.allIn(header).stream()).toList();
    user.write(
        "oracle.cpp",
        probes.stream()
            .map(probe -> "  std::printf(\"%ld\\n\", long(" + probe.inCxx() + "));\n")
            .collect(joining("", "#include \"all.hpp\"\nint main() {\n", "}\n")));
    Result compiled =
        user.run("g++", "-std=c++20", "-w", "-fno-exceptions", "oracle.cpp", "-o", "oracle");
    if (compiled.status() != 0) {
      throw new InvalidHeaders(compiled.err());
    }
    List<String> values =
        user.run(user.path("oracle").toString()).assertSuccess().out().lines().toList();
    for (int i = 0; i < probes.size(); i++) {
      expected.put(probes.get(i), Long.valueOf(values.get(i)));
    }
  }

  /** All that is public is bound, but for the functions that have no definition. */
  private boolean isReported(Declaration header) {
    int before = faults.size();
    for (Declaration each : header.flattened()) {
      if (each.isPublic && each.kind != Declaration.Kind.NAMESPACE) {
        Report.Entry entry = binding.entryOf(each);
        boolean isRight =
            entry != null
                && (entry.isBound()
                    ? mayBeBound(each)
                    : each.isUndefined && entry.reason().equals("missing-symbol"));
        if (!isRight) {
          faults.add("%s is reported as %s".formatted(each.qualified(), entry));
        }
      }
    }
    return faults.size() == before;
  }

  /** An undefined function is bound only by merging with an overload that is defined. */
  private boolean mayBeBound(Declaration declaration) {
    return !declaration.isUndefined
        || declaration.parent.members.stream()
            .filter(
                other -> other.use != null && !other.isRemoved && binding.entryOf(other) != null)
            .filter(other -> other.parameters.size() == declaration.parameters.size())
            .anyMatch(
                other -> binding.formsOf(other).contains(binding.entryOf(declaration).java()));
  }

  private void compare(Probe probe) {
    String where = probe.on() == null ? "" : " on " + probe.on().qualified();
    for (String form : binding.formsOf(probe.member())) {
      try {
        if (probe.on() != null && isHidden(probe, binding.methodOf(probe.member(), form))) {
          continue;
        }
        long value = binding.evaluate(probe, form);
        comparisons++;
        if (value != expected.get(probe) && !isOfMergedOverload(probe, form, value)) {
          faults.add(
              "%s%s gives %d, and C++ %d".formatted(form, where, value, expected.get(probe)));
        }
      } catch (ReflectiveOperationException | RuntimeException e) {
        faults.add(
            "%s%s throws %s".formatted(form, where, e.getCause() == null ? e : e.getCause()));
      }
    }
  }

  /**
   * Overloads that differ in const or in how they spell text are one Java method, which an override
   * of just one of them leaves in the base.
   */
  private boolean isOfMergedOverload(Probe probe, String form, long value)
      throws ReflectiveOperationException {
    Declaration member = probe.member();
    for (Declaration scope : member.parent.ancestors(type -> type.publicBases)) {
      for (Declaration other : scope.members) {
        if (other.kind == Declaration.Kind.FUNCTION
            && other.name.equals(member.name)
            && Long.valueOf(value).equals(expected.get(new Probe(other, probe.on())))) {
          for (String otherForm : binding.formsOf(other)) {
            if (binding.methodOf(other, otherForm).equals(binding.methodOf(member, form))) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  /** Whether the object has the method from another class too, other than as its override. */
  private boolean isHidden(Probe probe, Method method) throws ClassNotFoundException {
    Declaration member = probe.member();
    Class<?> owner = binding.classOf(member.parent);
    for (Declaration base : probe.on().ancestors(type -> type.publicBases)) {
      Class<?> other = binding.classOf(base);
      boolean overrides =
          member.isVirtual
              && owner.isAssignableFrom(other)
              && base.members.stream().anyMatch(each -> each.signature.equals(member.signature))
              && base.members.stream().filter(each -> each.name.equals(member.name)).count() == 1;
      if (!other.isAssignableFrom(owner) && !overrides && declares(other, method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean declares(Class<?> type, Method method) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(
            other ->
                other.getName().equals(method.getName())
                    && !Modifier.isStatic(other.getModifiers())
                    && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
  }
}
