// Implicit conversions: a class that is made from text takes a String, and one that is made from
// other classes takes an interface that they all extend.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "mapping/families/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// The class of a parameter that C++ would convert an argument for.
const Record* convertibleClass(const Type& type) {
  const Type& target = type.target();
  const bool takesTemporary =
      !type.is(Type::Kind::Pointer) && (!type.is(Type::Kind::Reference) || target.isConst);
  return takesTemporary && target.is(Type::Kind::Record) ? target.record : nullptr;
}

/// The type that a constructor converts from, if it converts.
const Type* sourceOf(const Function& function) {
  const auto& parameters = function.parameters;
  const bool converts = function.kind == Function::Kind::Constructor && !function.isExplicit &&
                        function.access == Access::Public && !function.isTried &&
                        !parameters.empty() &&
                        (parameters.size() == 1 || !parameters[1].defaultArgument.empty());
  return converts ? parameters[0].type : nullptr;
}

std::vector<const Type*> textSourcesOf(const Record& record) {
  std::vector<const Type*> sources;
  for (const Function* function : record.functions) {
    const Type* source = sourceOf(*function);
    if (source != nullptr && textCharacterOf(*source) != nullptr) sources.push_back(source);
  }
  return sources;
}

bool isSizedConstructor(const Function* function) {
  const auto& parameters = function->parameters;
  return function->kind == Function::Kind::Constructor && function->access == Access::Public &&
         parameters.size() == 2 && parameters[0].type->display == "const char *" &&
         parameters[1].type->is(Type::Kind::Integer) && parameters[1].type->size >= sizeof(int);
}

Crossing madeFrom(PlanBuilder& builder, const Record& record, Crossing text) {
  text.code =
      fmt::format("static_cast<{}>({})", builder.types.simpleSpelling(*record.type), text.code);
  if (text.as.ends_with('*')) text.annotations.push_back(annotation("NonNull"));
  text.isDirect = text.isInMemory = false;
  return text;
}

/// Whether something may still refer to a string argument when the call is over.
bool mayOutlast(PlanBuilder& builder, const Function& function, const Record& string) {
  const Type& result = *function.result;
  const Record* given = result.target().record;
  if (result.isIndirect() ? given == nullptr || given == &string
                          : given != nullptr && given->hasTrivialDestructor &&
                                !builder.reach.holdingsOf(*given).scalars.empty()) {
    return true;
  }
  return function.parent != nullptr && builder.reach.pointsAt(*function.parent, *string.type);
}

/// A string that is made for the call, and dies with it.
std::optional<Crossing> fromTextCopy(PlanBuilder& builder, const Record& record,
                                     const TypeUse& use) {
  if (!use.style.makesStrings || !isStringClass(record) || use.function == nullptr ||
      mayOutlast(builder, *use.function, record)) {
    return std::nullopt;
  }
  // Such classes often take narrow text for Latin-1, so a wide form is preferred.
  const auto rank = [](const Type* source) {
    const std::uint64_t width = textCharacterOf(*source)->size;
    return std::tuple(width == sizeof(char16_t), width, !source->is(Type::Kind::Pointer));
  };
  std::optional<Crossing> text =
      textFamily(builder, *std::ranges::max(textSourcesOf(record), {}, rank), use);
  if (!text) return std::nullopt;
  text->sort = Crossing::Sort::Value;
  // An overload that takes a view keeps the name.
  constexpr int kCopyDistance = 20;
  text->distance += kCopyDistance;
  return madeFrom(builder, record, std::move(*text));
}

std::optional<Crossing> fromText(PlanBuilder& builder, const Record& record, const TypeUse& use) {
  if (!record.isTriviallyCopyable) return fromTextCopy(builder, record, use);
  std::optional<Crossing> best;
  for (const Type* source : textSourcesOf(record)) {
    std::optional<Crossing> text = textFamily(builder, *source, use);
    // A view would outlive a string that the stub made, if C++ kept it.
    if (text && text->sort != Crossing::Sort::Text) text->distance += 3;
    if (text && (!best || text->distance < best->distance)) best = text;
  }
  if (!best) return std::nullopt;
  if (!best->hasNarrowText || std::ranges::none_of(record.functions, isSizedConstructor)) {
    return madeFrom(builder, record, std::move(*best));
  }
  best->sort = Crossing::Sort::Text;
  best->as = "string";
  best->includes = {"cxxtract/text.h"};
  best->code =
      fmt::format("cxxtract::text<{}, char>(@value)", builder.types.simpleSpelling(*record.type));
  best->isAsImplied = best->isDirect = best->isInMemory = false;
  return best;
}

class Conversions {
 public:
  explicit Conversions(PlanBuilder& builder) : builder_(&builder) {
    for (const Record& record : builder.api.records) {
      if (const JavaClass* imported = builder.imports.conversionInterfaceOf(record))
        interfaces_[&record] = imported->name.code();
    }
    for (const Function& function : builder.api.functions) {
      const Record* owner = function.parent;
      if (function.isImplicit || function.access != Access::Public) continue;
      for (const Parameter& parameter : function.parameters) {
        const Record* target = convertibleClass(*parameter.type);
        const bool isCopy = function.kind == Function::Kind::Constructor && target == owner;
        if (target != nullptr && !isCopy && !builder.rules.skipOf(function)) wanted_.insert(target);
      }
    }
    for (const Function& function : builder.api.functions) {
      if (builder.rules.skipOf(function)) continue;
      if (const Type* source = sourceOf(function)) {
        add(source->target(), *function.parent->type);
      } else if (function.kind == Function::Kind::Conversion && !function.isExplicit &&
                 function.access == Access::Public && !function.result->is(Type::Kind::Pointer)) {
        add(*function.parent->type, function.result->target());
      }
    }
  }

  [[nodiscard]] const JavaCode* interfaceFor(const Record& target) const {
    const auto found = interfaces_.find(&target);
    return found == interfaces_.end() ? nullptr : &found->second;
  }

  std::vector<JavaCode> extendedBy(const Record& record) { return extended_[&record]; }

 private:
  void add(const Type& from, const Type& to) {
    if (!from.is(Type::Kind::Record) || !to.is(Type::Kind::Record)) return;
    const Record& source = *from.record;
    const Record& target = *to.record;
    if (!wanted_.contains(&target) || Hierarchy::isBaseOf(target, source) ||
        !builder_->bindsMembersOf(source) || !builder_->bindsMembersOf(target)) {
      return;
    }
    if (interfaceFor(target) == nullptr) declare(target);
    std::vector<JavaCode>& extended = extended_[&source];
    const JavaCode& shared = interfaces_.at(&target);
    if (std::ranges::find(extended, shared) == extended.end()) extended.push_back(shared);
  }

  void declare(const Record& target) {
    const JavaClassName& name = builder_->names.of(target);
    JavaClass& shared = builder_->classes.add(
        builder_->names.invent({name.package}, replaced(name.path, ".", "_") + "Like"));
    shared.doc.notes = {fmt::format("A {0}, or an object that C++ converts to a {0} by itself.",
                                    target.qualifiedName)};
    shared.annotations = {annotation("ConvertsTo", {classElement("value", name.code())})};
    shared.extends = {runtimeClass("CppObject")};
    extended_[&target].push_back(interfaces_[&target] = shared.name.code());
  }

  PlanBuilder* builder_;
  std::set<const Record*> wanted_;
  std::unordered_map<const Record*, JavaCode> interfaces_;
  std::unordered_map<const Record*, std::vector<JavaCode>> extended_;
};

}  // namespace

bool isStringClass(const Record& record) {
  return lowerCase(record.name).ends_with("string") && !record.hasTrivialDestructor &&
         !textSourcesOf(record).empty();
}

std::vector<JavaCode> conversionInterfacesOf(PlanBuilder& builder, const Record& record) {
  return builder.memo<Conversions>().extendedBy(record);
}

std::optional<Crossing> conversionFamily(PlanBuilder& builder, const Type& type,
                                         const TypeUse& use) {
  const Record* target = convertibleClass(type);
  if (!use.style.isConvenient || !use.is(TypeUse::Role::Parameter) || target == nullptr) {
    return std::nullopt;
  }
  if (auto text = fromText(builder, *target, use)) return text;
  const JavaCode* shared = builder.memo<Conversions>().interfaceFor(*target);
  if (shared == nullptr) return std::nullopt;
  std::optional<Crossing> crossing = objectCrossing(builder, type, use);
  if (crossing) crossing->java = *shared;
  return crossing;
}

}  // namespace cxxtract
