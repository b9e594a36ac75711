#include "mapping/bounds.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/families/families.h"
#include "mapping/linking.h"
#include "mapping/spelling.h"

namespace cxxtract {
namespace {

using Words = std::vector<std::string>;

/// The first of these that is a bound integer accessor, which a const object has too; or empty.
std::string counterAmong(Context& context, const Scope& owner, const Words& names) {
  const auto counts = [&](const Form& form) {
    const Type& result = *form.operation->result;
    return result.is(Type::Kind::Integer) && scalarOf(result) && constOperandsOf(form) == 1 &&
           std::holds_alternative<Link>(linkOf(context, form));
  };
  for (const std::string& name : names) {
    const auto found = owner.visible.find(name + "()");
    if (found != owner.visible.end() &&
        std::ranges::any_of(found->second.front()->group->forms, counts)) {
      return name;
    }
  }
  return "";
}

std::string sizeMethodOf(Context& context, const Scope& owner) {
  return counterAmong(context, owner, {"size", "Size", "getSize", "length", "Length", "getLength"});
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

void addIndexCheck(Context& context, const Form& form, const Scope& owner, size_t argument,
                   JavaMethod& method) {
  const Parameter* parameter = form.parameterOf(form.arguments[argument]);
  if (parameter == nullptr || !parameter->isRawIndex || !scalarOf(*parameter->type)) return;
  const Function* function = form.operation->function;
  JavaCode bound;
  std::string boundInWords;
  if (parameter->indexLimit) {
    boundInWords = std::to_string(*parameter->indexLimit);
    bound = boundInWords + 'L';
  } else if (function != nullptr && function->isSubscript()) {
    const std::string counter = sizeMethodOf(context, owner);
    bound = textElement("method", counter);
    boundInWords = counter + "()";
  }
  if (bound.empty()) return;
  JavaParameter& index = method.parameters[argument];
  index.annotations.push_back(annotation("Index", {bound}));
  method.doc.notes.push_back(fmt::format("{} must be less than {}.", index.name, boundInWords));
}

void addResultLength(Context& context, const Form& form, const Scope& owner, JavaMethod& method) {
  const Operation& operation = *form.operation;
  if (form.result.sort != Crossing::Sort::Buffer || form.lengths.countsResult() ||
      !operation.result->is(Type::Kind::Pointer) ||
      !context.rules.of(operation.declaration).lengths.empty()) {
    return;
  }
  const Type& element = *operation.result->inner;
  std::string counter;
  if (operation.arrayField != nullptr) {
    counter = counterAmong(context, owner, countsOf(*operation.arrayField));
  } else if (givesContents(operation) && (scalarOf(element) || element.is(Type::Kind::Void))) {
    counter = sizeMethodOf(context, owner);
  }
  if (counter.empty()) return;
  method.annotations.push_back(annotation("Length", {textElement("method", counter)}));
  method.doc.notes.push_back(fmt::format("The result has {}() elements.", counter));
}

}  // namespace

void addBounds(Context& context, const Form& form, const Scope& owner, JavaMethod& method) {
  for (size_t i = 0; i < form.arguments.size(); ++i) addIndexCheck(context, form, owner, i, method);
  addResultLength(context, form, owner, method);
}

bool pointsAtMany(const Field& field) {
  if (!field.type->is(Type::Kind::Pointer) || textCharacterOf(*field.type) != nullptr) return false;
  const Type& element = *field.type->inner;
  const bool isObject = element.is(Type::Kind::Record);
  if (element.is(Type::Kind::Void) || element.is(Type::Kind::Function)) return false;
  if (isObject && (!element.record->isComplete || element.record->isPolymorphic)) return false;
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
