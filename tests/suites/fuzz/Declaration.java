package fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One line of a generated header, with the declarations in its braces. */
final class Declaration {
  enum Kind {
    NAMESPACE,
    CLASS,
    ENUM,
    ENUMERATOR,
    /** A field, a variable or a constant. */
    DATA,
    FUNCTION,
    CONSTRUCTOR
  }

  final Kind kind;
  final String name;
  final Declaration parent;
  final List<Declaration> members = new ArrayList<>();
  final List<Declaration> publicBases = new ArrayList<>();
  final List<Declaration> bases = new ArrayList<>();
  List<ValueType> parameters = List.of();
  ValueType result;
  String text = "";

  /** From an object of its class to the C++ that calls or reads it; null if nothing can. */
  Function<String, String> use;

  /** What an override shares with a method. */
  String signature = "";

  boolean isPublic = true;
  boolean needsObject;
  boolean isVirtual;
  boolean isUndefined;
  boolean isRemoved;
  int line;

  Declaration(Kind kind, String name, Declaration parent) {
    this.kind = kind;
    this.name = name;
    this.parent = parent;
    if (parent != null) {
      parent.members.add(this);
    }
  }

  String qualified() {
    return (parent == null ? "" : parent.qualified()) + "::" + name;
  }

  Declaration outermostClass() {
    return parent != null && parent.kind == Kind.CLASS ? parent.outermostClass() : this;
  }

  /** The field that each class has, so that a wrong {@code this} gives a wrong value. */
  Declaration mark() {
    return members.getFirst();
  }

  /** Itself and all that it holds, outermost first. */
  List<Declaration> flattened() {
    List<Declaration> all = new ArrayList<>();
    if (!isRemoved) {
      all.add(this);
      members.forEach(member -> all.addAll(member.flattened()));
    }
    return all;
  }

  /** Itself and its bases, each as often as a path leads to it. */
  List<Declaration> ancestors(Function<Declaration, List<Declaration>> basesOf) {
    List<Declaration> all = new ArrayList<>(List.of(this));
    basesOf.apply(this).forEach(base -> all.addAll(base.ancestors(basesOf)));
    return all;
  }

  /** The header's text. It also numbers the lines. */
  String print() {
    List<String> lines = new ArrayList<>(List.of("#include <string>"));
    print(lines, "");
    return String.join("\n", lines) + "\n";
  }

  private void print(List<String> lines, String indent) {
    if (isRemoved) {
      return;
    }
    boolean hasBraces = kind == Kind.NAMESPACE || kind == Kind.CLASS || kind == Kind.ENUM;
    lines.add(indent + text + (hasBraces ? " {" : ""));
    line = lines.size();
    members.forEach(member -> member.print(lines, indent + "  "));
    if (hasBraces) {
      lines.add(indent + "};");
    }
  }
}
