// optional, pair, tuple and variant, as Optional and as records.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/values.h";

// The components of Pair and of Tuple's records.
constexpr std::array kOrdinals{"first", "second",  "third",  "fourth", "fifth",
                               "sixth", "seventh", "eighth", "ninth",  "tenth"};

/// Java code for one part: where it lies, and moved out.
struct Readers {
  JavaCode read;
  JavaCode take;
};

Readers addReaders(CarrierBuilder& calls, const Part& part, size_t index,
                   const std::string& place) {
  const std::string read = fmt::format("get{}", index);
  calls.read(read, part, place);
  if (!part.isView) return {read + "()", read + "()"};
  const std::string take = fmt::format("take{}", index);
  calls.take(take, part, fmt::format("std::move({})", place));
  return {read + "()", take + "()"};
}

/// Adds the methods that convert, with these bodies.
CarrierDesign finish(CarrierBuilder& calls, const JavaType& java, const Readers& bodies,
                     const JavaCode& fromJava) {
  calls.addValueCalls();
  calls.method(java, "read", {}, bodies.read);
  if (bodies.take != bodies.read) calls.method(java, "moveOut", {}, bodies.take);
  calls.method(JavaType(carrierClass("Carrier"), {java}), "fromJava",
               {{.type = java, .name = "value"}}, fromJava);
  CarrierDesign design = calls.finish();
  design.callsByName = true;
  return design;
}

std::optional<CarrierDesign> designOptional(PlanBuilder& builder, const Record& record,
                                            const TypeUse& inside) {
  const std::optional<Part> part = partOf(builder, record.templateArguments[0].type, inside);
  if (!part) return std::nullopt;
  const JavaClassName optional = javaUtil("Optional");
  const JavaType java = JavaType(optional, {part->java});
  CarrierBuilder calls(builder, record, java, "CompositeCarrier", {java}, kHeader);
  calls.construct("make", "std::in_place, @0");
  calls.storing("value", *part).isNeededToPassIn = true;
  calls.query("index", builder.types.intType(), "@self.has_value()").isNeededToGetOut = true;
  const Readers readers = addReaders(calls, *part, 0, "*@self");
  const auto body = [&](const JavaCode& value) {
    return JavaCode{"return index() == 0 ? ", optional, ".empty() : ", optional, ".ofNullable("} +
           value + ");";
  };
  return finish(calls, java, {body(readers.read), body(readers.take)},
                "return value.isEmpty() ? empty() : make(value.get());");
}

std::optional<CarrierDesign> designTuple(PlanBuilder& builder, const Record& record,
                                         const TypeUse& inside) {
  const std::optional<std::vector<Part>> parts = partsOf(builder, record, inside);
  if (!parts || parts->empty() || parts->size() > kOrdinals.size()) return std::nullopt;
  std::vector<JavaType> types;
  for (const Part& part : *parts) types.push_back(part.java);
  const JavaClassName raw = runtimeClass(
      record.templateName == "std::pair" ? "Pair" : fmt::format("Tuple.Of{}", parts->size()));
  const JavaType java = JavaType(raw, types);
  CarrierBuilder calls(builder, record, java, "CompositeCarrier", {java}, kHeader);
  calls.construct("make").isNeededToPassIn = true;
  std::vector<std::string> components;
  for (size_t i = 0; i < parts->size(); ++i) {
    calls.storing(kOrdinals.at(i), (*parts)[i]);
    components.push_back(fmt::format("value.{}()", kOrdinals.at(i)));
  }
  const JavaCode start{"return new ", raw, "<>("};
  Readers bodies{start, start};
  for (size_t i = 0; i < parts->size(); ++i) {
    const Readers readers =
        addReaders(calls, (*parts)[i], i, fmt::format("std::get<{}>(@self)", i));
    const char* after = i + 1 < parts->size() ? ", " : ");";
    bodies.read += readers.read + after;
    bodies.take += readers.take + after;
  }
  return finish(calls, java, bodies, fmt::format("return make({});", fmt::join(components, ", ")));
}

bool isMonostate(const Part& part) { return part.value->display == "std::monostate"; }

/// Declares a sealed interface with a record for each alternative, and returns the records.
std::vector<JavaClassName> declareCases(PlanBuilder& builder, const Record& variant,
                                        const JavaClassName& name, const std::vector<Part>& parts) {
  std::vector<std::string> wishes;
  for (const Part& part : parts) {
    wishes.push_back(
        isMonostate(part) ? "Empty" : "Of" + capitalised(identifierFrom(typeWords(*part.value))));
  }
  // One variant can have several carriers, which must agree on its records.
  const std::vector<JavaClassName>& cases = builder.names.inventOnce(name, wishes);
  builder.classes.defer(name, [&builder, &variant, name, parts, cases] {
    JavaClass& sum = builder.classes.add(name);
    sum.doc.notes = {fmt::format("A {}: one of the records below.", variant.type->display)};
    sum.modifiers.insert(Modifier::Sealed);
    for (size_t i = 0; i < parts.size(); ++i) {
      JavaClass& one = builder.classes.add(cases[i]);
      one.doc.notes = {fmt::format("The alternative {}.", parts[i].type->display)};
      one.modifiers.clear();
      one.kind = JavaClass::Kind::Record;
      if (!isMonostate(parts[i])) one.components = {{.type = parts[i].unboxed, .name = "value"}};
      one.implements = {name};
    }
  });
  return cases;
}

JavaClassName variantName(PlanBuilder& builder, const Record& record, const TypeUse& inside) {
  const JavaClassName& name = builder.names.of(record);
  if (!inside.style.asBytes) return name;
  return builder.names.invent(name.outer().value_or(JavaClassName{name.package}),
                              name.simple() + "Bytes");
}

std::optional<CarrierDesign> designVariant(PlanBuilder& builder, const Record& record,
                                           const TypeUse& inside) {
  const std::optional<std::vector<Part>> parts = partsOf(builder, record, inside);
  if (!parts || parts->empty()) return std::nullopt;
  const JavaClassName name = variantName(builder, record, inside);
  const std::vector<JavaClassName> cases = declareCases(builder, record, name, *parts);
  CarrierBuilder calls(builder, record, name, "CompositeCarrier", {name}, kHeader);
  calls.query("index", builder.types.intType(), "static_cast<int>(@self.index())")
      .isNeededToGetOut = true;
  Readers bodies{"return switch (index()) {\n", "return switch (index()) {\n"};
  JavaCode fromJava = "return switch (value) {\n";
  for (size_t i = 0; i < parts->size(); ++i) {
    const Part& part = (*parts)[i];
    const bool isEmpty = isMonostate(part);
    calls
        .construct(fmt::format("make{}", i),
                   fmt::format("std::in_place_index<{}>{}", i, isEmpty ? "" : ", @0"))
        .isNeededToPassIn = true;
    if (!isEmpty) calls.storing("value", part);
    fromJava += {"  case ", cases[i],
                 fmt::format(" held -> make{}({});\n", i, isEmpty ? "" : "held.value()")};
    const Readers readers =
        isEmpty ? Readers{} : addReaders(calls, part, i, fmt::format("std::get<{}>(@self)", i));
    const JavaCode arm{fmt::format("  case {} -> new ", i), cases[i], "("};
    bodies.read += arm + readers.read + ");\n";
    bodies.take += arm + readers.take + ");\n";
  }
  const JavaCode otherwise = "  default -> throw valueless();\n};";
  return finish(calls, name, {bodies.read + otherwise, bodies.take + otherwise}, fromJava + "};");
}

}  // namespace

std::optional<Crossing> compositeFamily(PlanBuilder& builder, const Type& type,
                                        const TypeUse& use) {
  const std::string& name = type.target().record->templateName;
  if (name == "std::optional") return carry(builder, type, use, designOptional);
  if (name == "std::pair" || name == "std::tuple") return carry(builder, type, use, designTuple);
  if (name == "std::variant") return carry(builder, type, use, designVariant);
  return std::nullopt;
}

}  // namespace cxxtract
