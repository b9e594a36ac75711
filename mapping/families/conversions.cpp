#include "mapping/families/conversions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "contracts/holdings/class_kinds.h"
#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool isSizedConstructor(const Function* function) {
  const auto& parameters = function->parameters;
  return function->kind == Function::Kind::Constructor && function->access == Access::Public &&
         parameters.size() == 2 && parameters[0].type->display == "const char *" &&
         parameters[1].type->is(Type::Kind::Integer) && parameters[1].type->size >= sizeof(int);
}

Crossing madeFrom(PlanBuilder& builder, const Record& record, Crossing text) {
  text.code =
      fmt::format("static_cast<{}>({})", builder.types.simpleSpelling(*record.type), text.code);
  if (text.as.isPointer()) text.annotations.emplace_back(at::NonNull{});
  text.isDirect = text.isInMemory = false;
  return text;
}

const Type& bestSourceOf(const Record& record) {
  // Such classes often take narrow text for Latin-1, so a wide form is preferred.
  const auto rank = [](const Type* source) {
    const std::uint64_t width = textCharacterOf(*source)->size;
    return std::tuple(width == sizeof(char16_t), width, !source->is(Type::Kind::Pointer));
  };
  return *std::ranges::max(textSourcesOf(record), {}, rank);
}

std::optional<CarrierDesign> designHeldString(PlanBuilder& builder, const Record& record,
                                              const TypeUse& inside) {
  const Type& source = bestSourceOf(record);
  const Crossing text = textCrossing(*textCharacterOf(source), inside);
  CarrierBuilder calls(builder, record, text.java, "Carrier", {text.java}, "cxxtract/text.h");
  calls.construct("fromJava");
  calls.with("value", &source).isNeededToPassIn = true;
  calls.method(text.java, "toJava", {}, refusal("this is only ever passed to C++"));
  CarrierDesign design = calls.finish();
  design.hasNarrowText = text.hasNarrowText;
  return design;
}

/// A string that is made for the call, and dies with it unless it is held.
std::optional<Crossing> fromTextCopy(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  if (!use.style.makesStrings || !isStringClass(record) || use.function == nullptr ||
      use.outlivesTemporaries) {
    return std::nullopt;
  }
  if (use.style.holdsStrings && type.isReference())
    return carry(builder, type, use, designHeldString, "Held");
  std::optional<Crossing> text = textFamily(builder, bestSourceOf(record), use);
  if (!text) return std::nullopt;
  text->sort = Sort::Value;
  // An overload that takes a view keeps the name.
  constexpr int kCopyDistance = 20;
  text->distance += kCopyDistance;
  return madeFrom(builder, record, std::move(*text));
}

std::optional<Crossing> fromText(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  if (!record.isTriviallyCopyable) return fromTextCopy(builder, type, use);
  std::optional<Crossing> best;
  for (const Type* source : textSourcesOf(record)) {
    std::optional<Crossing> text = textFamily(builder, *source, use);
    // A view would outlive a string that the stub made, if C++ kept it.
    if (text && text->sort != Sort::Text) text->distance += 3;
    if (text && (!best || text->distance < best->distance)) best = text;
  }
  if (!best) return std::nullopt;
  if (!best->hasNarrowText || std::ranges::none_of(record.functions, isSizedConstructor)) {
    return madeFrom(builder, record, std::move(*best));
  }
  best->sort = Sort::Text;
  best->as = CppShape::Base::String;
  best->includes = {"cxxtract/text.h"};
  best->code =
      fmt::format("cxxtract::text<{}, char>(@value)", builder.types.simpleSpelling(*record.type));
  best->isAsImplied = best->isDirect = best->isInMemory = false;
  return best;
}

}  // namespace

void ConversionFamily::survey(PlanBuilder& builder) {
  if (std::exchange(isSurveyed_, true)) return;
  for (const Record& record : builder.inputs.api.records) {
    if (const ImportedClass* imported = builder.inputs.imports.conversionInterfaceOf(record))
      interfaces_[&record] = imported->name;
  }
  for (const Function& function : builder.inputs.api.functions) {
    const Record* owner = function.parent;
    if (function.isImplicit || function.access != Access::Public) continue;
    for (const Parameter& parameter : function.parameters) {
      const Record* target = convertibleClass(*parameter.type);
      const bool isCopy = function.kind == Function::Kind::Constructor && target == owner;
      if (target != nullptr && !isCopy && !builder.inputs.rules.skipOf(function))
        wanted_.insert(target);
    }
  }
  for (const Function& function : builder.inputs.api.functions) {
    if (builder.inputs.rules.skipOf(function)) continue;
    if (const Type* source = convertedBy(function)) {
      add(builder, source->target(), *function.parent->type,
          source->is(Type::Kind::RvalueReference));
    } else if (function.kind == Function::Kind::Conversion && !function.isExplicit &&
               function.access == Access::Public && !function.result->is(Type::Kind::Pointer)) {
      add(builder, *function.parent->type, function.result->target(),
          function.refQualifier == Function::RefQualifier::Rvalue);
    }
  }
}

void ConversionFamily::add(PlanBuilder& builder, const Type& from, const Type& to,
                           bool needsRvalue) {
  if (!from.is(Type::Kind::Record) || !to.is(Type::Kind::Record)) return;
  const Record& source = *from.record;
  const Record& target = *to.record;
  if (!wanted_.contains(&target) || Hierarchy::isBaseOf(target, source) ||
      !builder.inputs.bindsMembersOf(source) || !builder.inputs.bindsMembersOf(target)) {
    return;
  }
  if (!interfaces_.contains(&target)) declare(builder, target);
  sources_[&target].push_back({&source, needsRvalue});
  std::vector<JavaType>& extended = extended_[&source];
  const JavaType& shared = interfaces_.at(&target);
  if (std::ranges::find(extended, shared) == extended.end()) extended.push_back(shared);
}

void ConversionFamily::declare(PlanBuilder& builder, const Record& target) {
  const JavaClassName& name = builder.names.of(target);
  JavaClass& shared = builder.classes.add(
      builder.names.invent({name.package}, replaced(name.path, ".", "_") + "Like"));
  shared.doc.notes = {fmt::format("A {0}, or an object that C++ converts to a {0} by itself.",
                                  target.qualifiedName)};
  shared.annotations = {at::ConvertsTo{name}};
  shared.extends = {runtimeClass("CppObject")};
  extended_[&target].push_back(interfaces_[&target] = shared.name);
}

std::vector<JavaType> ConversionFamily::interfacesOf(PlanBuilder& builder, const Record& record) {
  survey(builder);
  return extended_[&record];
}

const std::vector<ConversionFamily::Source>& ConversionFamily::sourcesOf(PlanBuilder& builder,
                                                                         const Record& target) {
  survey(builder);
  return sources_[&target];
}

std::optional<Crossing> ConversionFamily::operator()(PlanBuilder& builder, const Type& type,
                                                     const TypeUse& use) {
  const Record* target = convertibleClass(type);
  if (!use.style.isConvenient || !use.is(TypeUse::Role::Parameter) || target == nullptr) {
    return std::nullopt;
  }
  if (auto text = fromText(builder, type, use)) return text;
  survey(builder);
  const auto shared = interfaces_.find(target);
  if (shared == interfaces_.end()) return std::nullopt;
  std::optional<Crossing> crossing = objectCrossing(builder, type, use);
  if (crossing) crossing->java = shared->second;
  return crossing;
}

}  // namespace cxxtract
