package fuzz.compiled;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A use of a library, which a C++ program and Java can both make. */
sealed interface Expression {
  String inCxx();

  /** The loader has the binding, in the package {@code fuzzed}. */
  Object inJava(ClassLoader loader) throws ReflectiveOperationException;

  record Literal(long value) implements Expression {
    @Override
    public String inCxx() {
      return Long.toString(value);
    }

    @Override
    public Object inJava(ClassLoader loader) {
      return value;
    }
  }

  record Call(String function, List<Expression> arguments) implements Expression {
    Call(String function, Expression... arguments) {
      this(function, List.of(arguments));
    }

    @Override
    public String inCxx() {
      return arguments.stream().map(Expression::inCxx).collect(joining(", ", function + '(', ")"));
    }

    @Override
    public Object inJava(ClassLoader loader) throws ReflectiveOperationException {
      List<Object> values = new ArrayList<>();
      for (Expression argument : arguments) {
        values.add(argument.inJava(loader));
      }
      return invoke(loader.loadClass("fuzzed.Globals"), null, function, values);
    }
  }

  /** A field, or a method with no parameters. */
  record Member(Expression object, String type, String name, boolean isMethod)
      implements Expression {
    @Override
    public String inCxx() {
      return object.inCxx() + '.' + name + (isMethod ? "()" : "");
    }

    @Override
    public Object inJava(ClassLoader loader) throws ReflectiveOperationException {
      return invoke(loader.loadClass("fuzzed." + type), object.inJava(loader), name, List.of());
    }
  }

  /** An object that the user of the library makes, and whose fields it sets. */
  record Made(String type, Map<String, Long> fields) implements Expression {
    @Override
    public String inCxx() {
      return fields.entrySet().stream()
          .map(field -> "o->%s = %d; ".formatted(field.getKey(), field.getValue()))
          .collect(joining("", "(*[] { auto* o = new " + type + "(); ", "return o; }())"));
    }

    @Override
    public Object inJava(ClassLoader loader) throws ReflectiveOperationException {
      Class<?> bound = loader.loadClass("fuzzed." + type);
      Object object = invoke(bound, null, "create", List.of());
      for (Map.Entry<String, Long> field : fields.entrySet()) {
        invoke(bound, object, field.getKey(), List.of(field.getValue()));
      }
      return object;
    }
  }

  private static Object invoke(Class<?> type, Object receiver, String name, List<Object> arguments)
      throws ReflectiveOperationException {
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.size()) {
        Object[] values = arguments.toArray();
        for (int i = 0; i < values.length; i++) {
          if (values[i] instanceof Long number) {
            values[i] = convert(number, method.getParameterTypes()[i]);
          }
        }
        return method.invoke(receiver, values);
      }
    }
    throw new NoSuchMethodException(type.getName() + '.' + name);
  }

  /** Reflection widens a byte to any other number. */
  private static Object convert(long number, Class<?> type) {
    if (type == boolean.class) {
      return number != 0;
    }
    if (type == BigDecimal.class) {
      return BigDecimal.valueOf(number);
    }
    return type == BigInteger.class ? BigInteger.valueOf(number) : (Object) (byte) number;
  }
}
