package fuzz;

import static java.util.stream.Collectors.joining;

import fuzz.Declaration.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a small valid header from a seed. It draws on few names, so that they clash often. */
final class HeaderGenerator {
  private static final List<String> TYPE_NAMES =
      words(
          "A B C a A_ ALike Object String Globals Known Unlisted Subclass Override Binder Call Math"
              + " Ref Comparable CppObject record var java org fuzzed native f value");

  /** Each family has names that the mapping could turn into one another. */
  private static final List<List<String>> NAME_FAMILIES =
      Stream.of(
              "f f f f_ fBytes fRef f_const f_A f_B f_long f_int",
              "f f g",
              "create create_ close close_ createBytes",
              "toString hashCode equals wait notify clone getClass finalize toString_",
              "operator== operator< operator!= eq ne lt compareTo equals",
              "operator[] operator() get set getRef invoke",
              "operator+ operator- operator+= operator<< plus minus plusAssign plus_",
              "native native_ package null yield _ java org fuzzed",
              "value bits of values valueOf name ordinal Known Unlisted A B self result")
          .map(HeaderGenerator::words)
          .toList();

  private final SplittableRandom random;
  private final List<String> names = new ArrayList<>();
  private final List<ValueType> types = new ArrayList<>();
  private final List<Declaration> classes = new ArrayList<>();
  private final List<String> typeNames = new ArrayList<>(List.of("A", "B", "C"));
  private int tag;

  private HeaderGenerator(long seed) {
    random = new SplittableRandom(seed);
    List<String> family = pick(NAME_FAMILIES);
    for (int i = 0; i < 3; i++) {
      names.add(pick(family));
      types.add(pick(ValueType.BUILT_IN));
      typeNames.add(pick(TYPE_NAMES));
    }
    types.add(ValueType.INT);
  }

  /** A namespace named for the seed. */
  static Declaration generate(long seed) {
    var root = new Declaration(Kind.NAMESPACE, "h" + seed, null);
    root.text = "namespace " + root.name;
    var generator = new HeaderGenerator(seed);
    generator.fillNamespace(root, 2 + generator.random.nextInt(3));
    return root;
  }

  static long seedOf(Declaration header) {
    return Long.parseLong(header.name.substring(1));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private static boolean isTaken(Declaration scope, String name, boolean mayOverload) {
    return name.equals(scope.name)
        || scope.members.stream()
            .anyMatch(
                other -> other.name.equals(name) && !(mayOverload && other.kind == Kind.FUNCTION));
  }

  private Declaration declare(Kind kind, Declaration scope, List<String> choices) {
    String name = pick(choices).replaceAll("operator.*", "x");
    while (isTaken(scope, name, false)) {
      name += 'x';
    }
    return new Declaration(kind, name, scope);
  }

  private void fillNamespace(Declaration scope, int count) {
    for (int i = 0; i < count; i++) {
      switch (random.nextInt(12)) {
        case 0 -> addEnum(scope);
        case 1 -> addData(scope);
        case 2, 3 -> Stream.of(1, 2, 3).forEach(_ -> addFunction(scope));
        case 4 -> {
          Declaration inner = declare(Kind.NAMESPACE, scope, typeNames);
          inner.text = "namespace " + inner.name;
          fillNamespace(inner, 1);
        }
        default -> addClass(scope);
      }
    }
  }

  private void addEnum(Declaration scope) {
    Declaration type = declare(Kind.ENUM, scope, typeNames);
    String underlying = pick(List.of("int", "unsigned", "char", "unsigned short", "long"));
    type.text = "enum class %s : %s".formatted(type.name, underlying);
    for (int i = random.nextInt(4); i > 0; i--) {
      Declaration constant = declare(Kind.ENUMERATOR, type, oneIn(3) ? typeNames : names);
      String value = pick(List.of("0", "7", "-1", "1LL << 31", "1LL << 40"));
      constant.text = "%s = static_cast<%s>(%s),".formatted(constant.name, underlying, value);
      constant.result = ValueType.of(type).getFirst();
      constant.use = _ -> constant.qualified();
    }
    types.addAll(ValueType.of(type));
  }

  private void addClass(Declaration scope) {
    Declaration type = declare(Kind.CLASS, scope, typeNames);
    List<String> bases = new ArrayList<>();
    for (int i = classes.isEmpty() ? 0 : random.nextInt(4); i > 0; i--) {
      Declaration base = pick(classes);
      if (mayAlsoExtend(type, base)) {
        boolean isPublic = !oneIn(8);
        // A private virtual base could not be constructed by a subclass.
        bases.add((isPublic ? pick(List.of("", "", "virtual ")) : "private ") + base.qualified());
        type.bases.add(base);
        if (isPublic) {
          type.publicBases.add(base);
        }
      }
    }
    type.text = "struct " + type.name + (bases.isEmpty() ? "" : " : " + String.join(", ", bases));
    addMark(type);
    for (int i = random.nextInt(4); i >= 0; i--) {
      switch (random.nextInt(16)) {
        case 0 -> addEnum(type);
        case 1 -> addClass(type);
        case 2, 3, 4 -> addData(type);
        case 5 -> addConstructor(type);
        default -> addFunction(type);
      }
    }
    classes.add(type);
    types.add(pick(ValueType.of(type)));
  }

  /** Where paths meet, a virtual method must keep a single final overrider. */
  private static boolean mayAlsoExtend(Declaration type, Declaration base) {
    List<Declaration> present = type.ancestors(each -> each.bases);
    List<Declaration> added = base.ancestors(each -> each.bases);
    if (present.contains(base) || type.bases.stream().anyMatch(added::contains)) {
      return false;
    }
    List<String> shared = virtualsOf(added.stream().filter(present::contains));
    return virtualsOf(added.stream().filter(each -> !present.contains(each))).stream()
            .noneMatch(shared::contains)
        && virtualsOf(present.stream().filter(each -> !added.contains(each))).stream()
            .noneMatch(shared::contains);
  }

  private static List<String> virtualsOf(Stream<Declaration> types) {
    return types
        .flatMap(type -> type.members.stream())
        .filter(member -> member.isVirtual)
        .map(member -> member.signature)
        .toList();
  }

  private static List<Declaration> inheritedVirtuals(Declaration type) {
    return type.ancestors(each -> each.bases).stream()
        .skip(1)
        .distinct()
        .flatMap(base -> base.members.stream())
        .filter(member -> member.isVirtual)
        .toList();
  }

  private void addMark(Declaration type) {
    var mark = new Declaration(Kind.DATA, "mark" + ++tag, type);
    mark.text = "long %s = %d;".formatted(mark.name, tag * 1009);
    mark.result = ValueType.INT;
    mark.needsObject = true;
    mark.use = object -> object + '.' + mark.name;
  }

  private void addData(Declaration scope) {
    Declaration data = declare(Kind.DATA, scope, oneIn(4) ? typeNames : names);
    data.needsObject = scope.kind == Kind.CLASS && !oneIn(3);
    // An object of a nested class cannot be made until the classes around it are complete.
    data.result =
        pickType(
            type ->
                type.fromNumber() != null
                    && !type.spelling().matches(".*&|const char\\*")
                    && (scope.kind != Kind.CLASS
                        || !type.fromNumber().contains(scope.outermostClass().qualified() + "::")));
    String value = data.result.fromNumber().formatted(++tag);
    boolean isConstant = value.startsWith("static_cast") && !oneIn(3);
    String storage = data.needsObject ? "" : isConstant ? "static constexpr " : "inline ";
    if (storage.equals("inline ") && scope.kind == Kind.CLASS) {
      storage = "static inline ";
    }
    data.text = "%s%s %s = %s;".formatted(storage, data.result.spelling(), data.name, value);
    data.use = object -> data.needsObject ? object + '.' + data.name : data.qualified();
  }

  private ValueType pickType(Predicate<ValueType> fits) {
    return pick(types.stream().filter(fits).toList());
  }

  private void addConstructor(Declaration type) {
    if (type.members.stream().noneMatch(member -> member.kind == Kind.CONSTRUCTOR)) {
      var constructor = new Declaration(Kind.CONSTRUCTOR, type.name, type);
      ValueType from = pickType(_ -> true);
      constructor.text = "%1$s() {} %1$s(%2$s) {}".formatted(type.name, from.spelling());
    }
  }

  private List<ValueType> parametersFor(String name, Declaration scope) {
    boolean isBinary = name.startsWith("operator") && !name.equals("operator()");
    List<ValueType> parameters = new ArrayList<>();
    for (int i = isBinary ? 1 : pick(List.of(0, 0, 1, 1, 1, 2)); i > 0; i--) {
      boolean takesItsClass = scope.kind == Kind.CLASS && oneIn(isBinary ? 2 : 8);
      parameters.add(
          takesItsClass ? ValueType.of(scope).get(1) : pickType(type -> type.argument() != null));
    }
    return parameters;
  }

  private void addFunction(Declaration scope) {
    boolean isMember = scope.kind == Kind.CLASS;
    String name = isMember ? pick(names) : pick(names).replaceAll("operator.*", "f");
    List<ValueType> parameters = parametersFor(name, scope);
    boolean needsObject = isMember && (name.startsWith("operator") || !oneIn(6));
    String qualifier = needsObject && oneIn(2) ? " const" : "";
    String call = name + parameters.stream().map(ValueType::spelling).toList();
    List<Declaration> overridden =
        inheritedVirtuals(scope).stream()
            .filter(other -> other.signature.startsWith(call))
            .filter(other -> !needsObject || other.signature.equals(call + qualifier))
            .toList();
    boolean isRepeat =
        scope.members.stream()
            .filter(other -> other.signature.startsWith(call))
            .anyMatch(
                other ->
                    !needsObject || !other.needsObject || other.signature.equals(call + qualifier));
    long results = overridden.stream().map(other -> other.result).distinct().count();
    if (isTaken(scope, name, true) || isRepeat || results > (needsObject ? 1 : 0)) {
      return;
    }
    var function = new Declaration(Kind.FUNCTION, name, scope);
    function.parameters = parameters;
    function.signature = call + qualifier;
    function.needsObject = needsObject;
    function.isVirtual = results == 1 || (needsObject && oneIn(3));
    function.isUndefined = !function.isVirtual && oneIn(7);
    function.isPublic = !isMember || !oneIn(12);
    if (results == 1) {
      function.result = overridden.getFirst().result;
    } else {
      boolean compares = name.matches("operator(==|!=|<)") && !oneIn(4);
      function.result = compares ? ValueType.BOOL : pickType(type -> type.fromNumber() != null);
    }
    define(function, qualifier);
  }

  private void define(Declaration function, String qualifier) {
    List<String> declared = new ArrayList<>();
    String sum = ++tag + (function.needsObject ? " + " + function.parent.mark().name : "");
    for (ValueType type : function.parameters) {
      String name = (oneIn(4) ? pick(List.of("native", "self", "java", "result")) : "p");
      name += "_".repeat(declared.size());
      boolean hasDefault =
          declared.size() == function.parameters.size() - 1
              && type.declaration() == null
              && !function.name.startsWith("operator")
              && oneIn(4);
      declared.add(type.spelling() + ' ' + name + (hasDefault ? " = " + type.argument() : ""));
      sum += " + %d * %s".formatted(declared.size() * 100, type.toNumber().formatted(name));
    }
    boolean isMember = function.parent.kind == Kind.CLASS;
    String specifier = function.isVirtual ? "virtual " : "";
    if (!function.needsObject) {
      specifier = isMember ? "static " : function.isUndefined ? "" : "inline ";
    }
    String body = " { return " + function.result.fromNumber().formatted(sum) + "; }";
    function.text =
        "%s%s %s(%s)%s%s"
            .formatted(
                specifier,
                function.result.spelling(),
                function.name,
                String.join(", ", declared),
                qualifier,
                function.isUndefined ? ";" : body);
    if (!function.isPublic) {
      function.text = pick(List.of("private: ", "protected: ")) + function.text + " public:";
    } else if (!function.isUndefined) {
      function.use = object -> exactCall(function, qualifier, object);
    }
  }

  /** Picks the overload by its type, as its arguments may fit several. */
  private static String exactCall(Declaration function, String qualifier, String object) {
    String pointer =
        "static_cast<std::type_identity_t<%s> (%s*)(%s)%s>(&%s)"
            .formatted(
                function.result.spelling(),
                function.needsObject ? function.parent.qualified() + "::" : "",
                function.parameters.stream().map(ValueType::spelling).collect(joining(", ")),
                qualifier,
                function.qualified());
    return "(%s%s)(%s)"
        .formatted(
            function.needsObject ? object + ".*" : "",
            pointer,
            function.parameters.stream().map(ValueType::argument).collect(joining(", ")));
  }
}
