package fuzz.compiled;

import static java.util.stream.Collectors.joining;

import fuzz.compiled.Expression.Call;
import fuzz.compiled.Expression.Literal;
import fuzz.compiled.Expression.Made;
import fuzz.compiled.Expression.Member;
import fuzz.compiled.Struct.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes classes whose layout is hard to get right, and uses that depend on each part of it. */
final class ClassGenerator {
  /** A member that bears on layout or on passing. {@code @} is the class, {@code #} its scope. */
  private record Special(String declaration, String definition) {}

  private static final List<Special> SPECIALS =
      List.of(
          new Special("", ""),
          new Special("", ""),
          new Special("@() = default;", ""),
          new Special("@() = default;", ""),
          new Special("explicit @() = default;", ""),
          new Special("@() = default; @(const @&) = default;", ""),
          new Special("@() = default; template <class U> @(U*) = delete;", ""),
          new Special("@() {}", ""),
          new Special("@();", "#@() {}"),
          new Special("~@() = default;", ""),
          new Special("~@();", "#~@() {}"),
          new Special("@() = default; @(const @&);", "#@(const @& o) { *this = o; }"),
          new Special("@& operator=(const @&) = default;", ""));

  private static final List<String> FILLERS =
      List.of(
          "private: char @; public:",
          "private: int : 3; public:",
          "protected: short @; public:",
          "int : 0;",
          "char @[3];",
          "float @[2];",
          "char @ = 1;",
          "union { char @; int @u; };",
          "[[no_unique_address]] detail::Nothing @;");

  private final Library library;
  private final List<Struct> structs = new ArrayList<>();

  ClassGenerator(Library library) {
    this.library = library;
  }

  void generate() {
    for (int i = library.random.nextInt(2, 5); i > 0; i--) {
      var struct = new Struct(library.newName("C"));
      chooseBases(struct);
      struct.isFinal = library.oneIn(i == 1 ? 2 : 10);
      writeClass(struct);
      writeFunctions(struct);
      addUses(struct);
      structs.add(struct);
    }
  }

  private void chooseBases(Struct struct) {
    for (int i = structs.isEmpty() ? 0 : library.pick(List.of(0, 1, 1, 2, 3)); i > 0; i--) {
      Struct base = library.pick(structs);
      if (base.isFinal || struct.virtualBases.contains(base)) {
        continue;
      }
      List<Struct> bases = library.oneIn(5) ? struct.virtualBases : struct.plainBases;
      bases.add(base);
      if (Set.copyOf(struct.subobjects()).size() < struct.subobjects().size()) {
        bases.removeLast();
      }
    }
  }

  private void writeClass(Struct struct) {
    String argument = library.oneIn(4) ? library.pick(Library.NUMBERS) : null;
    String name = argument == null ? struct.name : struct.name + "T";
    String head = argument == null ? "" : "template <class T> ";
    String scope = name + (argument == null ? "::" : "<T>::");
    String bases =
        Stream.concat(
                struct.plainBases.stream().map(base -> base.name),
                struct.virtualBases.stream().map(base -> "virtual " + base.name))
            .collect(joining(", "));
    boolean hasPragma = library.oneIn(16);
    boolean isPacked = library.oneIn(16);
    if (hasPragma) {
      library.declare("#pragma pack(push, %d)", library.pick(List.of(1, 2, 4)));
    }
    library.declare(
        "%sstruct API %s%s%s%s {",
        head,
        isPacked ? "__attribute__((packed)) " : "",
        name,
        struct.isFinal ? " final" : "",
        bases.isEmpty() ? "" : " : " + bases);
    Special special = library.pick(SPECIALS);
    library.declare("  %s", special.declaration.replace("@", name));
    if (!special.definition.isEmpty()) {
      library.define("%s%s", head, special.definition.replace("@", name).replace("#", scope));
    }
    writeFields(struct, argument, hasPragma || isPacked);
    writeVirtuals(struct, head + "long " + scope);
    library.declare("};%s", hasPragma ? "\n#pragma pack(pop)" : "");
    if (argument != null) {
      library.declare("extern template struct %s<%s>;", name, argument);
      library.declare("using %s = %s<%s>;", struct.name, name, argument);
      library.define("template struct %s<%s>;", name, argument);
    }
  }

  private void writeFields(Struct struct, String templateArgument, boolean isTight) {
    if (templateArgument != null) {
      struct.fields.add(new Field(library.newName("f"), templateArgument, 0));
      library.declare("  T %s;", struct.fields.getFirst().name());
    }
    for (int i = library.pick(List.of(0, 1, 1, 2, 2, 2, 3)); i > 0; i--) {
      if (library.oneIn(6)) {
        library.declare("  %s", library.pick(FILLERS).replace("@", library.newName("filler")));
      }
      // A part that was not aligned could not be passed by reference.
      if (struct.part == null && !structs.isEmpty() && !isTight && library.oneIn(8)) {
        struct.part = library.pick(structs);
        String attribute = library.oneIn(3) ? "[[no_unique_address]] " : "";
        library.declare("  %s%s %s;", attribute, struct.part.name, struct.partName());
      }
      String type =
          library.pick(library.oneIn(40) ? List.of("long double", "__int128") : Library.NUMBERS);
      boolean isBits = type.matches(".*(char|short|int|unsigned|long)") && library.oneIn(6);
      var field = new Field(library.newName("f"), type, isBits ? library.random.nextInt(2, 9) : 0);
      struct.fields.add(field);
      String alignment = !isBits && library.oneIn(40) ? "alignas(16) " : "";
      library.declare(
          "  %s%s %s%s;", alignment, type, field.name(), isBits ? " : " + field.bits() : "");
    }
  }

  private void writeVirtuals(Struct struct, String scope) {
    boolean pathsMayMeet = struct.plainBases.size() + struct.virtualBases.size() > 1;
    List<String> methods = new ArrayList<>(struct.inherited(each -> each.newVirtuals));
    methods.removeIf(_ -> !pathsMayMeet && library.oneIn(2));
    if (library.oneIn(5)) {
      struct.newVirtuals.add(library.newName("v"));
      methods.addAll(struct.newVirtuals);
    }
    for (String method : methods) {
      library.declare("  virtual long %s() const;", method);
      library.define(
          "%s%s() const { return %d + %s; }",
          scope, method, library.smallNumber(), sumOf(struct, "this->"));
    }
  }

  private static String sumOf(Struct struct, String object) {
    List<Field> fields = struct.inherited(each -> each.fields);
    String sum = "0";
    for (int i = 0; i < fields.size(); i++) {
      sum += " + %d * long(%s%s)".formatted(2 * i + 1, object, fields.get(i).name());
    }
    return sum;
  }

  private void writeFunctions(Struct struct) {
    String name = struct.name;
    String filling = "";
    for (Field field : struct.inherited(each -> each.fields)) {
      filling += "o.%s = n = n * 7 %% 251 - 120; ".formatted(field.name());
    }
    for (Struct each : struct.subobjects()) {
      filling += each.part == null ? "" : "fill(o.%s, n + 3); ".formatted(each.partName());
    }
    library.define("static void fill(%s& o, int n) { %s}", name, filling);
    library.declare("API %1$s& make%1$s();", name);
    library.define(
        "%1$s& make%1$s() { static auto* o = new %1$s(); fill(*o, %2$d); return *o; }",
        name, library.smallNumber());
    library.declare("API long sum%1$s(const %1$s& o);", name);
    library.define("long sum%1$s(const %1$s& o) { return %2$s; }", name, sumOf(struct, "o."));
    library.declare(
        "inline long inline%1$s(const %1$s& o) { return sizeof o * 4096 + alignof(%1$s) + %2$s; }",
        name, sumOf(struct, "o."));
    library.declare("API %1$s pass%1$s(float x, %1$s o, int n);", name);
    library.define(
        "%1$s pass%1$s(float x, %1$s o, int n) { fill(o, (x + n + sum%1$s(o)) / 64); return o; }",
        name);
  }

  private void addUses(Struct struct) {
    String name = struct.name;
    var theirs = new Call("make" + name);
    Map<String, Long> values = new LinkedHashMap<>();
    for (Field field : struct.inherited(each -> each.fields)) {
      library.uses.add(new Member(theirs, name, field.name(), false));
      boolean isNarrow = field.bits() > 0 || field.type().equals("bool");
      values.put(field.name(), isNarrow ? 1 : library.smallNumber());
    }
    var ours = new Made(name, values);
    library.uses.add(new Call("inline" + name, theirs));
    var passed = new Call("pass" + name, new Literal(44), theirs, new Literal(9));
    library.uses.add(new Call("sum" + name, passed));
    for (Struct each : struct.subobjects()) {
      library.uses.add(new Call("sum" + each.name, ours));
      each.newVirtuals.forEach(method -> library.uses.add(new Member(ours, name, method, true)));
      if (each.part != null) {
        var part = new Member(theirs, name, each.partName(), false);
        library.uses.add(new Call("sum" + each.part.name, part));
      }
      if (each != struct && !each.newVirtuals.isEmpty()) {
        String cast = library.newName("cast");
        library.declare(
            "inline long %s(%s& o) { auto* p = dynamic_cast<%s*>(&o); return p ? %s : -1; }",
            cast, each.name, name, sumOf(struct, "p->"));
        library.uses.add(new Call(cast, theirs));
        library.uses.add(new Call(cast, new Call("make" + each.name)));
      }
    }
  }
}
