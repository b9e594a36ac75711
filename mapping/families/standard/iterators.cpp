// The iterators of standard containers, where a library hands them out, as from `find`.

#include <set>

#include "contracts/words/words.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// What `*iterator` refers to; null for any other class.
const Type* elementOf(PlanBuilder& builder, const Record& iterator) {
  if (iterator.origin != Origin::Standard || iterator.templateArguments.empty()) return nullptr;
  const Type* first = iterator.templateArguments[0].type;
  const std::string& name = iterator.name;
  if (first == nullptr) return nullptr;
  if (name == "reverse_iterator") {
    return first->is(Type::Kind::Record) ? elementOf(builder, *first->record) : first->inner;
  }
  if (name == "__normal_iterator") return first->inner;
  if (name.starts_with("__")) {
    // One of libc++'s, to which the extractor has added its element.
    const TemplateArgument& last = iterator.templateArguments.back();
    const bool isOfContainer = hasWord(name, {"deque", "hash", "list", "map", "tree", "wrap"});
    return isOfContainer && hasWord(name, {"iter", "iterator"}) && last.isDefault ? last.type
                                                                                  : nullptr;
  }
  if (name == "_Deque_iterator") return iterator.templateArguments[1].type->inner;
  if (!name.starts_with('_') || !name.ends_with("_iterator")) return nullptr;
  if (!hasWord(name, {"list", "node", "tree"})) return nullptr;
  const bool isKeyOfHashSet =
      name == "_Node_iterator" && iterator.templateArguments[1].value == "true";
  return hasWord(name, {"const"}) || isKeyOfHashSet ? builder.types.constOf(first) : first;
}

void addMembers(PlanBuilder& builder, MemberScope& scope, const Type& element) {
  const Record& record = *scope.record;
  const Type* constant = builder.types.constReferenceTo(record.type);
  const auto member = [&](const std::string& name, const Type* result, const char* expression) {
    return Operation{.naming = Operation::Naming::Invented,
                     .name = name,
                     .label = record.qualifiedName + "::" + name,
                     .receiver = constant,
                     .result = result,
                     .expression = expression,
                     .statesLifetimes = true};
  };
  for (const std::string name : {"eq", "ne", "equals"}) {
    Operation comparison =
        member(name, builder.types.boolType(), name == "ne" ? "(@self != @0)" : "(@self == @0)");
    comparison.parameters = {{.name = "other", .type = constant}};
    comparison.takesObject = name == "equals";
    if (comparison.takesObject) comparison.naming = Operation::Naming::Fixed;
    scope.add(std::move(comparison));
  }
  Operation hash = member("hashCode", builder.types.intType(), "(static_cast<void>(@self), 0)");
  hash.naming = Operation::Naming::Fixed;
  scope.add(std::move(hash));
  Operation deref = member("deref", builder.types.referenceTo(&element), "*@self");
  deref.statesLifetimes = false;
  deref.annotations = {at::Dereferences{}};
  scope.add(std::move(deref));
  Operation advance = member("inc", builder.types.voidType(), "++@self");
  advance.receiver = builder.types.referenceTo(record.type);
  advance.annotations = {at::Dereferences{}};
  scope.add(std::move(advance));
}

}  // namespace

void addIteratorMembers(PlanBuilder& builder, MemberScopes& scopes) {
  std::set<const Record*> done;
  for (const Function& function : builder.inputs.api.functions) {
    // What only begins and ends a range is reached through Iterable.
    if (!function.result->is(Type::Kind::Record) || function.access != Access::Public ||
        function.origin != Origin::Own || builder.inputs.rules.skipOf(function) ||
        hasWord(function.name, {"begin", "cbegin", "cend", "end", "erase", "insert"})) {
      continue;
    }
    const Record& iterator = *function.result->record;
    const Type* element = elementOf(builder, iterator);
    if (element != nullptr && iterator.isComplete &&
        builder.inputs.imports.find(iterator) == nullptr && done.insert(&iterator).second) {
      addMembers(builder, scopes.of(iterator), *element);
    }
  }
}

}  // namespace cxxtract
