package fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import harness.Report;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cxxtract.CppEnum;
import org.cxxtract.Ref;

/** Finds the Java of generated declarations through the report, and calls it. */
final class Binding {
  private final ClassLoader loader;
  private final Map<String, List<Report.Entry>> byLine;

  Binding(ClassLoader loader, Report report) {
    this.loader = loader;
    byLine =
        report.entries().stream()
            .filter(entry -> !entry.implicit() && !entry.kind().equals("destructor"))
            .collect(groupingBy(entry -> Path.of(entry.file()).getFileName() + ":" + entry.line()));
  }

  /** Null if the report lacks it. */
  Report.Entry entryOf(Declaration declaration) {
    Declaration root = declaration;
    while (root.parent != null) {
      root = root.parent;
    }
    List<Report.Entry> entries = byLine.get(root.name + ".hpp:" + declaration.line);
    return entries == null ? null : entries.getFirst();
  }

  /** Every Java method or field that the report names for it. */
  List<String> formsOf(Declaration declaration) {
    Report.Entry entry = entryOf(declaration);
    return Stream.concat(
            Stream.of(entry.java()), Stream.ofNullable(entry.also()).flatMap(List::stream))
        .filter(form -> !form.startsWith("void "))
        .toList();
  }

  Class<?> classOf(Declaration type) throws ClassNotFoundException {
    return load(entryOf(type).java());
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      if (!name.contains(".")) {
        throw e;
      }
      return load(name.replaceFirst("\\.(?=[^.]*$)", "\\$"));
    }
  }

  /** Takes the report's {@code int p.A.f(int, String)}, whose parameters have no packages. */
  Method methodOf(Declaration member, String form) throws ReflectiveOperationException {
    String name = nameIn(form);
    int dot = name.lastIndexOf('.');
    Method found = null;
    for (Method method : load(name.substring(0, dot)).getMethods()) {
      String parameters =
          Arrays.stream(method.getParameterTypes())
              .map(
                  type ->
                      type.getCanonicalName().replaceFirst('^' + type.getPackageName() + "\\.", ""))
              .collect(joining(", ", "(", ")"));
      if (method.getName().equals(name.substring(dot + 1))
          && form.endsWith(parameters)
          && (found == null || takesExactly(method, member))) {
        found = method;
      }
    }
    if (found == null) {
      throw new NoSuchMethodException(form);
    }
    return found;
  }

  private boolean takesExactly(Method method, Declaration member) throws ClassNotFoundException {
    for (int i = 0; i < method.getParameterCount(); i++) {
      Class<?> type = method.getParameterTypes()[i];
      Declaration declared = member.parameters.get(i).declaration();
      if (declared == null ? type.isInterface() : type != classOf(declared)) {
        return false;
      }
    }
    return true;
  }

  private static String nameIn(String form) {
    String head = form.replaceFirst("\\(.*", "");
    return head.substring(head.lastIndexOf(' ') + 1);
  }

  long evaluate(Probe probe, String form) throws ReflectiveOperationException {
    Declaration member = probe.member();
    if (!form.endsWith(")")) {
      String name = nameIn(form);
      int dot = name.lastIndexOf('.');
      return numberOf(
          load(name.substring(0, dot)).getField(name.substring(dot + 1)).get(null), member);
    }
    Method method = methodOf(member, form);
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      arguments.add(argument(type, member.parameters.get(arguments.size()).declaration()));
    }
    Object receiver = probe.on() == null ? null : create(probe.on());
    return numberOf(method.invoke(receiver, arguments.toArray()), member);
  }

  private Object create(Declaration type) throws ReflectiveOperationException {
    return classOf(type).getMethod("create").invoke(null);
  }

  private Object argument(Class<?> type, Declaration declared) throws ReflectiveOperationException {
    if (type == String.class || type == byte[].class) {
      return type == String.class ? ValueType.TEXT : ValueType.TEXT.getBytes(UTF_8);
    }
    if (declared == null) {
      return type == boolean.class ? (Object) true : (Object) (byte) ValueType.NUMBER;
    }
    return declared.kind == Declaration.Kind.CLASS
        ? create(declared)
        : type.getMethod("of", long.class).invoke(null, ValueType.NUMBER);
  }

  private long numberOf(Object value, Declaration member) throws ReflectiveOperationException {
    return switch (value) {
      case Number number -> number.longValue();
      case Boolean truth -> truth ? 1 : 0;
      case String text -> Long.parseLong(text);
      case byte[] text -> Long.parseLong(new String(text, UTF_8));
      case Ref.OfInt reference -> reference.get();
      case CppEnum constant -> constant.bits();
      default -> {
        Declaration mark = member.result.declaration().mark();
        yield (long) methodOf(mark, entryOf(mark).java()).invoke(value);
      }
    };
  }
}
