#include "mapping/bounds.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/bind/route.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

using Words = std::vector<std::string>;

/// The first of these that is a bound integer accessor, which a const object has too; or empty.
std::string counterAmong(PlanBuilder& builder, const MemberScope& owner, const Words& names) {
  const auto counts = [&](const Form& form) {
    const Type& result = *form.operation->result;
    return result.is(Type::Kind::Integer) && scalarOf(result) && constOperandsOf(form) == 1 &&
           std::holds_alternative<Route>(routeOf(builder, form));
  };
  for (const std::string& name : names) {
    const auto found = owner.visible.find(name + "()");
    if (found == owner.visible.end() ||
        std::ranges::none_of(found->second.front()->group->forms, counts)) {
      continue;
    }
    // Java would call a derived class's, which may count something else.
    const auto hidesIt = [&](const Record* derived) {
      return derived != owner.record && std::ranges::any_of(derived->functions, [&](auto* method) {
               return method->name == name && !method->isVirtual && !method->isInherited;
             });
    };
    return std::ranges::any_of(builder.inputs.hierarchy.descendants(*owner.record), hidesIt) ? ""
                                                                                             : name;
  }
  return "";
}

std::string sizeMethodOf(PlanBuilder& builder, const MemberScope& owner) {
  return counterAmong(builder, owner, {"size", "Size", "getSize", "length", "Length"});
}

template <class Test>
bool hasMethod(const MemberScope& owner, Test test) {
  return std::ranges::any_of(owner.operations,
                             [&](auto& operation) { return test(operation->name); });
}

/// Where a program writes first and states the size afterwards, the capacity is the bound.
std::string indexBoundOf(PlanBuilder& builder, const MemberScope& owner) {
  const bool isSizedLater = hasMethod(owner, [](const std::string& name) {
    return name == "commit" || (hasWord(name, {"set"}) && hasWord(name, {"length", "size"}));
  });
  const std::string capacity = isSizedLater ? counterAmong(builder, owner, {"capacity"}) : "";
  return capacity.empty() ? sizeMethodOf(builder, owner) : capacity;
}

/// A tensor's size() is in elements, whatever its data() points at.
bool countsBytes(const MemberScope& owner) {
  return !hasMethod(owner, [](const std::string& name) {
    return hasWord(name, {"bytes", "dtype", "element", "itemsize", "nbytes", "shape"});
  });
}

Words without(const std::string& name, std::initializer_list<std::string_view> unwanted) {
  Words words = wordsOf(name);
  std::erase_if(words, [&](const std::string& word) { return hasWord(word, unwanted); });
  return words;
}

/// `mNumVertices` and `vertex_count` count `mVertices`, and a bare `size` counts `data`.
bool counts(const Field& count, const Field& pointer) {
  constexpr size_t kStem = 4;
  const Words all = without(count.name, {"m"});
  const Words subject =
      without(count.name, {"count", "len", "length", "m", "n", "nb", "num", "size"});
  if (!count.type->is(Type::Kind::Integer) || subject.size() == all.size()) return false;
  const Words named = without(pointer.name, {"m", "p", "pp"});
  if (subject.empty()) {
    const auto isPointer = [](const Field* field) { return field->type->is(Type::Kind::Pointer); };
    return std::ranges::count_if(pointer.parent->fields, isPointer) == 1 && !named.empty() &&
           (named.back().ends_with('s') || hasWord(named.back(), {"buf", "buffer", "data", "ptr"}));
  }
  // `itemSize` is that of one of the `items`.
  if (hasWord(count.name, {"size"})) return subject == named;
  return std::ranges::equal(subject, named, [](const std::string& one, const std::string& many) {
    return one.substr(0, kStem) == many.substr(0, kStem) || one + 's' == many;
  });
}

Words countsOf(const Field& pointer) {
  Words names;
  for (const Field* field : pointer.parent->fields) {
    if (field->access == Access::Public && counts(*field, pointer)) names.push_back(field->name);
  }
  return names;
}

void addIndexCheck(PlanBuilder& builder, const Form& form, const MemberScope& owner,
                   size_t argument, JavaMethod& method) {
  const Parameter* parameter = form.parameterOf(form.arguments[argument]);
  if (parameter == nullptr || !parameter->isRawIndex || !scalarOf(*parameter->type)) return;
  const Function* function = form.operation->function;
  JavaCode bound;
  std::string boundInWords;
  if (parameter->indexLimit) {
    boundInWords = std::to_string(*parameter->indexLimit);
    bound = boundInWords + 'L';
  } else if (function != nullptr && function->isSubscript()) {
    const std::string counter = indexBoundOf(builder, owner);
    bound = textElement("method", counter);
    boundInWords = counter + "()";
  }
  if (bound.empty()) return;
  JavaParameter& index = method.parameters[argument];
  index.annotations.push_back(annotation("Index", {bound}));
  method.doc.notes.push_back(fmt::format("{} must be less than {}.", index.name, boundInWords));
}

void addResultLength(PlanBuilder& builder, const Form& form, const MemberScope& owner,
                     JavaMethod& method) {
  const Operation& operation = *form.operation;
  if (form.result.sort != Crossing::Sort::Buffer || form.lengths.countsResult() ||
      !operation.result->is(Type::Kind::Pointer) ||
      !builder.inputs.rules.of(operation.declaration).lengths.empty()) {
    return;
  }
  const Type& element = *operation.result->inner;
  std::string counter;
  if (operation.arrayField != nullptr) {
    counter = counterAmong(builder, owner, countsOf(*operation.arrayField));
  } else if (givesContents(operation) &&
             (scalarOf(element) || (element.is(Type::Kind::Void) && countsBytes(owner)))) {
    counter = sizeMethodOf(builder, owner);
  }
  if (counter.empty()) return;
  method.annotations.push_back(annotation("Length", {textElement("method", counter)}));
  method.doc.notes.push_back(fmt::format("The result has {}() elements.", counter));
}

}  // namespace

void addBounds(PlanBuilder& builder, const Form& form, const MemberScope& owner,
               JavaMethod& method) {
  for (size_t i = 0; i < form.arguments.size(); ++i) addIndexCheck(builder, form, owner, i, method);
  addResultLength(builder, form, owner, method);
}

bool pointsAtMany(const Field& field) {
  if (!field.type->is(Type::Kind::Pointer) || textCharacterOf(*field.type) != nullptr) return false;
  const Type& element = *field.type->inner;
  const bool isObject = element.is(Type::Kind::Record);
  if (element.is(Type::Kind::Void) || element.is(Type::Kind::Function)) return false;
  if (isObject && (!element.record->isComplete || element.record->isPolymorphic ||
                   element.record->origin == Origin::Standard || element.record->smartPointer)) {
    return false;
  }
  const bool isPlural =
      field.name.ends_with('s') && !field.name.ends_with("ss") && !field.name.ends_with("us");
  return !countsOf(field).empty() || (isPlural && isObject && isPlain(*element.record));
}

bool givesContents(const Operation& operation) {
  const Words words = without(operation.name, {"const", "get", "raw"});
  return operation.receiver != nullptr && operation.parameters.empty() && words.size() == 1 &&
         hasWord(words[0], {"begin", "buffer", "data", "ptr"});
}

}  // namespace cxxtract
