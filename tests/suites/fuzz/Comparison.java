package fuzz;

import harness.Report;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.cxxtract.Binder;

/** The half of a {@link Batch} that runs in its folder, in a JVM of the target. */
final class Comparison {
  private final Map<Probe, Long> expected = new HashMap<>();
  private final List<String> faults = new ArrayList<>();
  private Binding binding;
  private int comparisons;

  /** Takes the headers' recipes. It prints the count of comparisons, and then each fault. */
  public static void main(String[] recipes) throws IOException {
    var comparison = new Comparison();
    comparison.run(Arrays.stream(recipes).map(Recipe::follow).toList());
    System.out.println(comparison.comparisons);
    comparison.faults.forEach(System.out::println);
  }

  private void run(List<Declaration> headers) throws IOException {
    Iterator<String> values = Files.readAllLines(Path.of(Oracle.VALUES)).iterator();
    for (Declaration header : headers) {
      if (!header.print().equals(Files.readString(Path.of(header.name + ".hpp")))) {
        throw new AssertionError("Its seed did not give " + header.name + " again");
      }
      Probe.allIn(header).forEach(probe -> expected.put(probe, Long.valueOf(values.next())));
    }
    try (var loader = Oracle.loadBinding()) {
      binding = new Binding(loader, new Report(Path.of("out")));
      Binder.verify(loader.loadClass("fuzzed.Globals"));
      for (Declaration header : headers) {
        if (isReported(header)) {
          Probe.allIn(header).forEach(this::compare);
        }
      }
    } catch (ClassNotFoundException | LinkageError e) {
      faults.add(e.toString());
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
