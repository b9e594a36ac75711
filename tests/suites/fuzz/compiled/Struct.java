package fuzz.compiled;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A generated class. No name is used twice, and an object has each base only once. */
final class Struct {
  /** A public number; {@code bits} is 0 unless it is a bit-field. */
  record Field(String name, String type, int bits) {}

  final String name;
  final List<Struct> plainBases = new ArrayList<>();
  final List<Struct> virtualBases = new ArrayList<>();
  final List<Field> fields = new ArrayList<>();
  final List<String> newVirtuals = new ArrayList<>();

  /** The class of its field {@link #partName}, or null. */
  Struct part;

  boolean isFinal;

  Struct(String name) {
    this.name = name;
  }

  String partName() {
    return "part" + name;
  }

  /** Itself and its bases, each as often as an object has it. */
  List<Struct> subobjects() {
    List<Struct> all = plainSubobjects();
    allVirtualBases().forEach(base -> all.addAll(base.plainSubobjects()));
    return all;
  }

  <T> List<T> inherited(Function<Struct, List<T>> members) {
    return subobjects().stream().flatMap(each -> members.apply(each).stream()).toList();
  }

  private List<Struct> plainSubobjects() {
    List<Struct> all = new ArrayList<>(List.of(this));
    plainBases.forEach(base -> all.addAll(base.plainSubobjects()));
    return all;
  }

  private Set<Struct> allVirtualBases() {
    Set<Struct> all = new LinkedHashSet<>(virtualBases);
    plainBases.forEach(base -> all.addAll(base.allVirtualBases()));
    virtualBases.forEach(base -> all.addAll(base.allVirtualBases()));
    return all;
  }
}
