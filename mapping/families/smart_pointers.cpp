

#include "mapping/families/smart_pointers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/carriers.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kSupport = "cxxtract/smart_pointers.h";

/// A shared pointer that an API need not mention: what `lock()` or `shared_from_this()` gives.
const Type& impliedPointer(PlanBuilder& builder, const Record& owner, const std::string& method,
                           const Type& pointee) {
  Record& record = builder.types.recordSpelled(
      fmt::format("decltype(std::declval<{}&>().{}())", owner.type->spelling, method));
  record.name = fmt::format("{}_{}", method, typeWords(pointee));
  record.claimsCopyable = true;
  record.smartPointer = {SmartPointer::Kind::Shared, &pointee};
  return *record.type;
}

/// Adds the calls of one pointer's carrier. Objects and other pointers are passed as addresses.
class PointerCarrierBuilder : public CarrierBuilder {
 public:
  PointerCarrierBuilder(PlanBuilder& builder, const Record& pointer, const std::string& family,
                        const JavaType& java)
      : CarrierBuilder(builder, pointer, java, family, {java}, kSupport), builder_(&builder) {}

  CarrierCall& withAddress(const std::string& name) {
    return with(name, builder_->types.longType());
  }

  void addReplace(at::Restructures::Kind kind = at::Restructures::Kind::Any) {
    change("replace", builder_->types.voidType(), "cxxtract::smart::replace(@self, @0)")
        .operation.annotations = {at::Restructures{kind}};
    withAddress("source");
  }

  /// What unique and shared pointers have in common.
  void addOwningCalls(const Type& pointee, const JavaType& java, bool isUnique) {
    query("peek", builder_->types.pointerTo(&pointee), "@self.get()").isNeededToGetOut = true;
    addReplace(isUnique ? at::Restructures::Kind::Reset : at::Restructures::Kind::Any);
    classConstant("pointee", java);
    flag("isConst", pointee.isConst);
  }

  CarrierDesign finishNeedingAll() {
    CarrierDesign design = finish();
    for (CarrierCall& call : design.calls) call.isNeededToPassIn = true;
    return design;
  }

 private:
  PlanBuilder* builder_;
};

std::string support(const char* code, const Record& pointer) {
  return "cxxtract::smart::" + replaced(code, "@P", pointer.type->spelling);
}

CarrierDesign uniqueDesign(PlanBuilder& builder, const Record& pointer, const Type& pointee,
                           const JavaType& java) {
  PointerCarrierBuilder design(builder, pointer, "UniquePointer", java);
  design.addOwningCalls(pointee, java, true);
  CarrierCall& view = design.query("toJava", builder.types.pointerTo(&pointee), "@self.get()");
  view.operation.annotations = {at::Element{}};
  view.isNeededToGetOut = true;
  design.change("release", builder.types.voidType(), "static_cast<void>(@self.release())");
  design.constant("deleter", builder.types.intType(), support("deleter_of<@P>::value", pointer));
  design.construct("adopt", support("adopt<@P>(@0)", pointer));
  design.withAddress("object");
  design.construct("moveFrom", fmt::format("std::move(*{})", support("at<@P>(@0)", pointer)));
  design.withAddress("source");
  design.flag("deletesSubclasses", pointee.record->hasVirtualDestructor);
  return design.finishNeedingAll();
}

/// The Java literals of the classes that an object's fields can point at.
std::set<std::string> targetsOf(PlanBuilder& builder, const Record& record) {
  const Hierarchy& hierarchy = builder.inputs.hierarchy;
  std::set<const Record*> targets;
  for (const Record* kind : hierarchy.descendants(record)) {
    for (const Record* pointee : builder.inputs.holdings.of(*kind).pointees) {
      if (targets.contains(pointee)) continue;  // and so are its descendants
      for (const Record* target : hierarchy.descendants(*pointee)) targets.insert(target);
    }
  }
  std::set<std::string> names;
  for (const Record* target : targets) names.insert(javaString(target->qualifiedName));
  return names;
}

CarrierDesign sharedDesign(PlanBuilder& builder, const Record& pointer, const Type& pointee,
                           const JavaType& java) {
  const Type* address = builder.types.longType();
  PointerCarrierBuilder design(builder, pointer, "SharedPointer", java);
  design.addOwningCalls(pointee, java, false);
  design.query("target", address, "cxxtract::out(@self.get())");
  design.query("hasCopies", builder.types.boolType(), support("has_copies(@self)", pointer));
  design.query("owner", address, support("owner_of(@self)", pointer));
  design.constant("knownOwner", address, support("known_owner<@P>(@0)", pointer));
  design.withAddress("object");
  design.construct("empty");
  design.construct("copyOf", '*' + support("at<const @P>(@0)", pointer));
  design.withAddress("source").isNeededToGetOut = true;
  design.construct("share", support("share<@P>(@0, @1)", pointer));
  design.withAddress("object");
  design.withAddress("block");
  design.construct("alias", support("alias<@P>(@0, @1)", pointer));
  design.withAddress("owner");
  design.withAddress("object");
  if (const std::set<std::string> targets = targetsOf(builder, *pointee.record); !targets.empty()) {
    design.method(Primitive::Boolean, "mayPointAt", {{{}, javaLang("String"), "name"}},
                  {"return ", javaUtil("List"),
                   fmt::format(".of({}).contains(name);", fmt::join(targets, ", "))});
  }
  return design.finishNeedingAll();
}

std::optional<CarrierDesign> weakDesign(PlanBuilder& builder, const Record& pointer,
                                        const Type& pointee, const JavaType& java) {
  const Type& shared = impliedPointer(builder, pointer, "lock", pointee);
  const std::optional<Crossing> strong = smartPointerFamily(builder, shared, {});
  if (!strong) return std::nullopt;
  PointerCarrierBuilder design(builder, pointer, "WeakPointer", java);
  CarrierCall& lock = design.query("toJava", &shared, "@self.lock()");
  lock.operation.annotations = {at::Shares{}};
  lock.isNeededToGetOut = true;
  design.construct("observe", '*' + support("at<@P>(@0)", *shared.record));
  design.withAddress("shared");
  design.addReplace();
  design.classConstant("strongCarrier", *strong->carrier);
  return design.finishNeedingAll();
}

/// A number, a string or a container crosses as its value, where C++ could not tell a copy apart.
std::optional<Crossing> valueCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use,
                                      const SmartPointer& smart) {
  const bool isCopyAsGood = smart.kind == SmartPointer::Kind::Unique ||
                            (smart.kind == SmartPointer::Kind::Shared && smart.pointee->isConst);
  if (!isCopyAsGood) return std::nullopt;
  const Record& pointer = *type.target().record;
  return carriedCrossing(
      builder, type, use,
      [&](const TypeUse& inside, const JavaClassName&) -> std::optional<CarrierDesign> {
        const std::optional<Part> part = partOf(builder, smart.pointee, inside);
        if (!part) return std::nullopt;
        CarrierBuilder design(builder, pointer, part->java, "ValuePointer", {part->java}, kSupport);
        design.construct(
            "holding",
            fmt::format("new {}(@0)", builder.types.simpleSpelling(*smart.pointee->unqualified)));
        design.storing("value", *part).isNeededToPassIn = true;
        design.query("isSet", builder.types.boolType(), "@self.get() != nullptr");
        design.read("value", *part, "*@self");
        design.addValueCalls();
        return design.finish();
      });
}

/// A `const unique_ptr<T>&` gives C++ no more than a `T*` does.
Crossing lentCrossing(Crossing raw, const Record& pointer) {
  raw.code = fmt::format("cxxtract::smart::lent<{}>(@value).get()", pointer.type->spelling);
  raw.includes.insert(kSupport);
  raw.isDirect = raw.isInMemory = false;
  return raw;
}

std::optional<Crossing> carriedPointer(PlanBuilder& builder, const Type& type, const TypeUse& use,
                                       const SmartPointer& smart, const JavaType& java) {
  const Record& pointer = *type.target().record;
  std::optional<Crossing> crossing = carriedCrossing(
      builder, type, use,
      [&](const TypeUse&, const JavaClassName&) -> std::optional<CarrierDesign> {
        if (smart.kind == SmartPointer::Kind::Weak) {
          return weakDesign(builder, pointer, *smart.pointee, java);
        }
        const auto design = smart.kind == SmartPointer::Kind::Unique ? uniqueDesign : sharedDesign;
        return design(builder, pointer, *smart.pointee, java);
      });
  if (!crossing || !use.is(TypeUse::Role::Parameter) || crossing->sort != Sort::Carried) {
    return crossing;
  }
  if (!type.isIndirect()) {
    // The carrier assigns a field, as it knows of the views that the old object leaves behind.
    crossing->as = CppShape::Base::Object;
    crossing->isInMemory = true;
  }
  if (smart.kind == SmartPointer::Kind::Unique) {
    crossing->note = "Moves @value to C++, after which Java cannot use it.";
  }
  return crossing;
}

const Record* sharingBaseOf(const Record& record) {
  if (record.name == "enable_shared_from_this" && !record.templateArguments.empty()) return &record;
  for (const Base& base : record.bases) {
    const Record* found = base.access == Access::Public ? sharingBaseOf(*base.record) : nullptr;
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace

std::optional<Crossing> smartPointerFamily(PlanBuilder& builder, const Type& type,
                                           const TypeUse& use) {
  const SmartPointer* smart = smartPointerOf(type);
  if (smart == nullptr || builder.inputs.bindsMembersOf(*type.target().record)) return std::nullopt;
  const std::optional<Crossing> raw =
      smart->pointee->is(Type::Kind::Record)
          ? crossingOf(builder, *builder.types.pointerTo(smart->pointee), {})
          : std::nullopt;
  if (!raw || raw->sort != Sort::Object) return valueCrossing(builder, type, use, *smart);

  const bool isUnique = smart->kind == SmartPointer::Kind::Unique;
  const bool isLent =
      isUnique && use.is(TypeUse::Role::Parameter) && type.isIndirect() && type.inner->isConst;
  if (isLent && type.is(Type::Kind::Pointer)) return std::nullopt;
  std::optional<Crossing> crossing = isLent ? lentCrossing(*raw, *type.inner->record)
                                            : carriedPointer(builder, type, use, *smart, raw->java);
  // An overload that takes the object itself keeps the name, and one that moves it gives way.
  constexpr int kSharedDistance = 3;
  constexpr int kOtherDistance = 6;
  if (crossing) {
    crossing->distance +=
        smart->kind == SmartPointer::Kind::Shared ? kSharedDistance : kOtherDistance;
  }
  return crossing;
}

std::optional<JavaClassName> sharingCarrierOf(PlanBuilder& builder, const Record& record) {
  const Record* base = sharingBaseOf(record);
  const Type* pointee = base == nullptr ? nullptr : base->templateArguments[0].type;
  if (pointee == nullptr || !pointee->is(Type::Kind::Record) ||
      !Hierarchy::isBaseOf(*pointee->record, record)) {
    return std::nullopt;
  }
  const std::optional<Crossing> crossing =
      smartPointerFamily(builder, impliedPointer(builder, *base, "shared_from_this", *pointee), {});
  return crossing && !builder.stubs.failureOf(crossing->dependencies) ? crossing->carrier
                                                                      : std::nullopt;
}

}  // namespace cxxtract
