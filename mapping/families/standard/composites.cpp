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
CarrierDesign finish(CarrierBuilder& calls, const JavaCode& java, const Readers& bodies,
                     const JavaCode& fromJava) {
  calls.addValueCalls();
  calls.method(java, "read", {}, bodies.read);
  if (bodies.take != bodies.read) calls.method(java, "moveOut", {}, bodies.take);
  calls.method(generic(javaClass("org.cxxtract.carrier", "Carrier"), {java}), "fromJava",
               {{.type = java, .name = "value"}}, fromJava);
  CarrierDesign design = calls.finish();
  design.callsByName = true;
  return design;
}

std::optional<CarrierDesign> designOptional(PlanBuilder& builder, const Record& record,
                                            const TypeUse& inside) {
  const std::optional<Part> part = partOf(builder, record.templateArguments[0].type, inside);
  if (!part) return std::nullopt;
  const JavaCode optional = javaClass("java.util", "Optional");
  const JavaCode java = generic(optional, {part->java});
  CarrierBuilder calls(builder, record, java, "CompositeCarrier", {java}, kHeader);
  calls.construct("make", "std::in_place, @0");
  calls.storing("value", *part).isNeededToPassIn = true;
  calls.query("index", builder.types.intType(), "@self.has_value()").isNeededToGetOut = true;
  const Readers readers = addReaders(calls, *part, 0, "*@self");
  const auto body = [&](const JavaCode& value) {
    return fmt::format("return index() == 0 ? {0}.empty() : {0}.ofNullable({1});", optional, value);
  };
  return finish(calls, java, {body(readers.read), body(readers.take)},
                "return value.isEmpty() ? empty() : make(value.get());");
}

std::optional<CarrierDesign> designTuple(PlanBuilder& builder, const Record& record,
                                         const TypeUse& inside) {
  const std::optional<std::vector<Part>> parts = partsOf(builder, record, inside);
  if (!parts || parts->empty() || parts->size() > kOrdinals.size()) return std::nullopt;
  std::vector<JavaCode> types;
  for (const Part& part : *parts) types.push_back(part.java);
  const JavaCode raw = runtimeClass(
      record.templateName == "std::pair" ? "Pair" : fmt::format("Tuple.Of{}", parts->size()));
  const JavaCode java = generic(raw, types);
  CarrierBuilder calls(builder, record, java, "CompositeCarrier", {java}, kHeader);
  calls.construct("make").isNeededToPassIn = true;
  std::vector<JavaCode> components;
  for (size_t i = 0; i < parts->size(); ++i) {
    calls.storing(kOrdinals.at(i), (*parts)[i]);
    components.push_back(fmt::format("value.{}()", kOrdinals.at(i)));
  }
  std::vector<JavaCode> reads;
  std::vector<JavaCode> takes;
  for (size_t i = 0; i < parts->size(); ++i) {
    Readers readers = addReaders(calls, (*parts)[i], i, fmt::format("std::get<{}>(@self)", i));
    reads.push_back(std::move(readers.read));
    takes.push_back(std::move(readers.take));
  }
  const auto body = [&](const std::vector<JavaCode>& values) {
    return fmt::format("return new {}<>({});", raw, fmt::join(values, ", "));
  };
  return finish(calls, java, {body(reads), body(takes)},
                fmt::format("return make({});", fmt::join(components, ", ")));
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
    sum.keywords = "public sealed interface";
    for (size_t i = 0; i < parts.size(); ++i) {
      JavaClass& one = builder.classes.add(cases[i]);
      one.doc.notes = {fmt::format("The alternative {}.", parts[i].type->display)};
      one.keywords = "record";
      one.components = isMonostate(parts[i]) ? "()" : fmt::format("({} value)", parts[i].unboxed);
      one.implements = {name.code()};
    }
  });
  return cases;
}

JavaClassName variantName(PlanBuilder& builder, const Record& record, const TypeUse& inside) {
  const JavaClassName& name = builder.names.of(record);
  if (!inside.style.asBytes) return name;
  const size_t dot = name.path.rfind('.');
  const std::string outer = dot == std::string::npos ? "" : name.path.substr(0, dot);
  return builder.names.invent({name.package, outer}, name.simple() + "Bytes");
}

std::optional<CarrierDesign> designVariant(PlanBuilder& builder, const Record& record,
                                           const TypeUse& inside) {
  const std::optional<std::vector<Part>> parts = partsOf(builder, record, inside);
  if (!parts || parts->empty()) return std::nullopt;
  const JavaClassName name = variantName(builder, record, inside);
  const std::vector<JavaClassName> cases = declareCases(builder, record, name, *parts);
  CarrierBuilder calls(builder, record, name.code(), "CompositeCarrier", {name.code()}, kHeader);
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
    fromJava += fmt::format("  case {} held -> make{}({});\n", cases[i].code(), i,
                            isEmpty ? "" : "held.value()");
    const Readers readers =
        isEmpty ? Readers{} : addReaders(calls, part, i, fmt::format("std::get<{}>(@self)", i));
    bodies.read += fmt::format("  case {} -> new {}({});\n", i, cases[i].code(), readers.read);
    bodies.take += fmt::format("  case {} -> new {}({});\n", i, cases[i].code(), readers.take);
  }
  const JavaCode otherwise = "  default -> throw valueless();\n};";
  return finish(calls, name.code(), {bodies.read + otherwise, bodies.take + otherwise},
                fromJava + "};");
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
