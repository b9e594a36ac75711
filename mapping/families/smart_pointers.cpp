// Smart pointers, as the objects that they point at.

#include "mapping/families/smart_pointers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "mapping/carriers.h"
#include "mapping/families/families.h"
#include "mapping/spelling.h"

namespace cxxtract {
namespace {

constexpr const char* kSupport = "cxxtract/smart_pointers.h";

/// The shared pointers that an API need not mention: what `lock()` or `shared_from_this()` gives.
class ImpliedPointers {
 public:
  explicit ImpliedPointers(Context& context) : context_(&context) {}

  const Type& of(const Record& owner, const std::string& method, const Type& pointee) {
    const Type*& known = types_[&owner];
    if (known != nullptr) return *known;
    Record& record = context_->types.addRecord(
        fmt::format("decltype(std::declval<{}&>().{}())", owner.type->spelling, method));
    record.name = fmt::format("{}_{}", method, typeWords(pointee));
    record.claimsCopyable = true;
    record.smartPointer = {SmartPointer::Kind::Shared, &pointee};
    return *(known = record.type);
  }

 private:
  Context* context_;
  std::map<const Record*, const Type*> types_;
};

/// Collects the calls of one pointer's carrier. In their code `@P` is the pointer's type.
class Designer {
 public:
  Designer(Context& context, const Record& pointer, const std::string& family, const JavaCode& java)
      : context_(&context), pointer_(&pointer) {
    design_.java = java;
    design_.family = fmt::format("{}<{}>", javaClass("org.cxxtract.carrier", family), java);
  }

  Operation& method(const std::string& name, const Type* result, const std::string& code,
                    const std::vector<std::string>& addresses = {}) {
    Operation& operation = function(name, result, code, addresses);
    operation.receiver = context_->types.referenceTo(pointer_->type);
    return operation;
  }

  Operation& query(const std::string& name, const Type* result, const std::string& code) {
    Operation& operation = function(name, result, code);
    operation.receiver = context_->types.constReferenceTo(pointer_->type);
    return operation;
  }

  Operation& constructor(const std::string& name, const std::string& code,
                         const std::vector<std::string>& addresses = {}) {
    Operation& operation = function(name, pointer_->type, code, addresses);
    operation.kind = Operation::Kind::Construct;
    return operation;
  }

  Operation& function(const std::string& name, const Type* result, const std::string& code,
                      const std::vector<std::string>& addresses = {}) {
    Operation operation{.name = name,
                        .result = result,
                        .expression = replaced(code, "@P", pointer_->type->spelling),
                        .includes = {kSupport},
                        .statesLifetimes = true};
    for (const std::string& address : addresses) {
      operation.parameters.push_back({.name = address, .type = context_->types.longType()});
    }
    design_.calls.push_back({.operation = std::move(operation), .isNeededToPassIn = true});
    return design_.calls.back().operation;
  }

  /// Says that results cannot do without the call added last.
  void needForResults() { design_.calls.back().isNeededToGetOut = true; }

  JavaMethod& constant(const JavaCode& type, const std::string& name, const JavaCode& value) {
    design_.methods.push_back({.annotations = {'@' + javaLang("Override")},
                               .modifiers = "default",
                               .result = type,
                               .name = name,
                               .body = fmt::format("return {};", value)});
    return design_.methods.back();
  }

  /// What unique and shared pointers have in common.
  void addOwningCalls(const Type& pointee) {
    query("peek", context_->types.pointerTo(&pointee), "@self.get()");
    needForResults();
    method("replace", context_->types.voidType(), "cxxtract::smart::replace(@self, @0)", {"source"})
        .annotations = {annotation("Restructures")};
    constant(javaLang("Class") + "<?>", "pointee", design_.java + ".class");
    constant("boolean", "isConst", pointee.isConst ? "true" : "false");
  }

  CarrierDesign take() { return std::move(design_); }

 private:
  Context* context_;
  const Record* pointer_;
  CarrierDesign design_;
};

CarrierDesign uniqueDesign(Context& context, const Record& pointer, const Type& pointee,
                           const JavaCode& java) {
  Designer design(context, pointer, "UniquePointer", java);
  design.addOwningCalls(pointee);
  design.query("toJava", context.types.pointerTo(&pointee), "@self.get()").annotations = {
      annotation("Element")};
  design.needForResults();
  design.method("release", context.types.voidType(), "static_cast<void>(@self.release())");
  design.function("deleter", context.types.intType(), "cxxtract::smart::deleter_of<@P>::value");
  design.constructor("adopt", "cxxtract::smart::adopt<@P>(@0)", {"object"});
  design.constructor("moveOut", "std::move(*cxxtract::smart::at<@P>(@0))", {"source"});
  design.constant("boolean", "deletesSubclasses",
                  pointee.record->hasVirtualDestructor ? "true" : "false");
  return design.take();
}

/// The Java literals of the classes that an object's fields can point at.
std::set<std::string> targetsOf(Context& context, const Record& record) {
  std::set<std::string> names;
  for (const Record* kind : context.hierarchy.descendants(record)) {
    for (const Record* pointee : context.reach.holdingsOf(*kind).pointees) {
      for (const Record* target : context.hierarchy.descendants(*pointee)) {
        names.insert(javaString(target->qualifiedName));
      }
    }
  }
  return names;
}

CarrierDesign sharedDesign(Context& context, const Record& pointer, const Type& pointee,
                           const JavaCode& java) {
  const Type* address = context.types.longType();
  Designer design(context, pointer, "SharedPointer", java);
  design.addOwningCalls(pointee);
  design.constructor("copyOf", "*cxxtract::smart::at<const @P>(@0)", {"source"});
  design.needForResults();
  design.query("target", address, "cxxtract::out(@self.get())");
  design.query("hasCopies", context.types.boolType(), "cxxtract::smart::has_copies(@self)");
  design.query("owner", address, "cxxtract::smart::owner_of(@self)");
  design.function("knownOwner", address, "cxxtract::smart::known_owner<@P>(@0)", {"object"});
  design.constructor("empty", "cxxtract::type<@P>()");
  design.constructor("share", "cxxtract::smart::share<@P>(@0, @1)", {"object", "block"});
  design.constructor("alias", "cxxtract::smart::alias<@P>(@0, @1)", {"owner", "object"});
  if (const std::set<std::string> targets = targetsOf(context, *pointee.record); !targets.empty()) {
    const JavaCode test = fmt::format("{}.of({}).contains(name)", javaClass("java.util", "List"),
                                      fmt::join(targets, ", "));
    design.constant("boolean", "mayPointAt", test).parameters = {{{}, javaLang("String"), "name"}};
  }
  return design.take();
}

std::optional<CarrierDesign> weakDesign(Context& context, const Record& pointer,
                                        const Type& pointee, const JavaCode& java) {
  const Type& shared = context.memo<ImpliedPointers>().of(pointer, "lock", pointee);
  const std::optional<Crossing> strong = smartPointerFamily(context, shared, {});
  if (!strong) return std::nullopt;
  Designer design(context, pointer, "WeakPointer", java);
  design.query("toJava", &shared, "@self.lock()").annotations = {annotation("Shares")};
  design.needForResults();
  design.constructor("observe", fmt::format("*cxxtract::smart::at<{}>(@0)", shared.spelling),
                     {"shared"});
  design.method("replace", context.types.voidType(), "cxxtract::smart::replace(@self, @0)",
                {"source"});
  design.constant(javaLang("Class") + "<?>", "strongCarrier", strong->carrier + ".class");
  return design.take();
}

/// A `const unique_ptr<T>&` gives C++ no more than a `T*` does.
Crossing lentCrossing(Crossing raw, const Record& pointer) {
  raw.code = fmt::format("cxxtract::smart::lent<{}>(@value).get()", pointer.type->spelling);
  raw.includes.insert(kSupport);
  raw.isDirect = raw.isInMemory = false;
  return raw;
}

std::optional<Crossing> carriedPointer(Context& context, const Type& type, const Use& use,
                                       const SmartPointer& smart, const JavaCode& java) {
  const Record& pointer = *type.target().record;
  std::optional<Crossing> crossing = carriedCrossing(
      context, type, use, [&](const Use&, const JavaCode&) -> std::optional<CarrierDesign> {
        if (smart.kind == SmartPointer::Kind::Weak) {
          return weakDesign(context, pointer, *smart.pointee, java);
        }
        const auto design = smart.kind == SmartPointer::Kind::Unique ? uniqueDesign : sharedDesign;
        return design(context, pointer, *smart.pointee, java);
      });
  if (!crossing || !use.is(Use::Role::Parameter) || crossing->sort != Crossing::Sort::Carried) {
    return crossing;
  }
  if (!type.isIndirect()) {
    // The carrier assigns a field, as it knows of the views that the old object leaves behind.
    crossing->as = "T";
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

const SmartPointer* smartPointerOf(const Type& type) {
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record)) return nullptr;
  const std::optional<SmartPointer>& smart = target.record->smartPointer;
  return smart ? &*smart : nullptr;
}

std::optional<Crossing> smartPointerFamily(Context& context, const Type& type, const Use& use) {
  const SmartPointer* smart = smartPointerOf(type);
  if (smart == nullptr || !smart->pointee->is(Type::Kind::Record) ||
      context.bindsMembersOf(*type.target().record)) {
    return std::nullopt;
  }
  const std::optional<Crossing> raw =
      crossingOf(context, *context.types.pointerTo(smart->pointee), {});
  if (!raw || raw->sort != Crossing::Sort::Object) return std::nullopt;

  const bool isUnique = smart->kind == SmartPointer::Kind::Unique;
  const bool isLent =
      isUnique && use.is(Use::Role::Parameter) && type.isIndirect() && type.inner->isConst;
  if (isLent && type.is(Type::Kind::Pointer)) return std::nullopt;
  std::optional<Crossing> crossing = isLent ? lentCrossing(*raw, *type.inner->record)
                                            : carriedPointer(context, type, use, *smart, raw->java);
  // An overload that takes the object itself keeps the name, and one that moves it gives way.
  constexpr int kSharedDistance = 3;
  constexpr int kOtherDistance = 6;
  if (crossing) {
    crossing->distance +=
        smart->kind == SmartPointer::Kind::Shared ? kSharedDistance : kOtherDistance;
  }
  return crossing;
}

JavaCode sharingCarrierOf(Context& context, const Record& record) {
  const Record* base = sharingBaseOf(record);
  const Type* pointee = base == nullptr ? nullptr : base->templateArguments[0].type;
  if (pointee == nullptr || !pointee->is(Type::Kind::Record) ||
      !Hierarchy::isBaseOf(*pointee->record, record)) {
    return "";
  }
  const std::optional<Crossing> crossing = smartPointerFamily(
      context, context.memo<ImpliedPointers>().of(*base, "shared_from_this", *pointee), {});
  return crossing && !context.pieces.failureOf(crossing->dependencies) ? crossing->carrier : "";
}

}  // namespace cxxtract
