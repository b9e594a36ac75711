#include "contracts/keeping/destroyers.h"

#include <algorithm>

#include "contracts/words/ending_words.h"
#include "model/hierarchy.h"
#include "model/text.h"

namespace cxxtract {
namespace {

const Record* objectBehind(const Type& type) {
  return type.isIndirect() && type.inner->is(Type::Kind::Record) ? type.inner->record : nullptr;
}

struct Deed {
  std::string verb;  // empty if the name has none of those asked for
  std::string noun;  // `body` of `DestroyBody`, and `geom` of `GEOSGeom_destroy_r`
};

Deed deedOf(const Function& function, WordList verbs) {
  const std::vector<std::string> said = wordsWithout(function.name, words::kVariantSuffixes);
  const auto verb = std::ranges::find_if(said, [&](auto& word) { return isOneOf(word, verbs); });
  // A method starts with its verb, so `setFreeList` and `onDestroy` destroy nothing.
  if (verb == said.end() || (function.parent != nullptr && verb != said.begin()) ||
      hasWord(function.name, words::kNoDeeds)) {
    return {};
  }
  if (verb + 1 != said.end()) return {*verb, said.back()};
  return {*verb, verb == said.begin() ? "" : verb[-1]};
}

/// `geom` names a `GEOSGeometry` and `result` a `MYSQL_RES`, but `nodes` does not name a `Node`.
bool names(const std::string& noun, const std::string& name) {
  constexpr size_t kShortest = 3;
  std::vector<std::string> said = wordsOf(name);
  while (!said.empty() && said.back() != noun && isOneOf(said.back(), words::kTypeSuffixes)) {
    said.pop_back();
  }
  if (said.empty() || noun == said.back()) return !said.empty();
  const std::string& word = said.back();
  return !noun.ends_with('s') && !isOneOf(noun, words::kIrregularPlurals) &&
         std::min(noun.size(), word.size()) >= kShortest &&
         (noun.starts_with(word) || word.starts_with(noun));
}

bool names(const std::string& noun, const Parameter& parameter) {
  const Record* record = objectBehind(*parameter.type);
  return names(noun, parameter.name) || names(noun, parameter.typedefName) ||
         (record != nullptr && names(noun, record->name));
}

/// The object that a function works on, if it takes more.
const Record* contextOf(const Function& function) {
  if (function.kind == Function::Kind::Method) return function.parent;
  return function.parameters.size() > 1 ? objectBehind(*function.parameters[0].type) : nullptr;
}

/// A caller's own object is as a rule only emptied by a function that "destroys" it.
bool canBeMadeByCaller(const Record& record) {
  bool hasConstructors = false;
  for (const Function* function : record.functions) {
    if (function->kind != Function::Kind::Constructor) continue;
    hasConstructors = true;
    const bool copies = function->parameters.size() == 1 &&
                        function->parameters[0].type->target().record == &record;
    if (function->access == Access::Public && !copies) return true;
  }
  return record.isComplete && !hasConstructors && !record.isAbstract &&
         record.destructorAccess == Access::Public;
}

/// `void f(T*)` as a method, or with one handle before it.
bool hasShapeOfDestroyer(const Function& function) {
  const std::vector<Parameter>& parameters = function.parameters;
  const size_t most = function.kind == Function::Kind::Method ? 1 : 2;
  return function.kind != Function::Kind::Constructor && function.result->is(Type::Kind::Void) &&
         !parameters.empty() && parameters.size() <= most && !function.isVariadic &&
         parameters.back().type->is(Type::Kind::Pointer) &&
         std::ranges::all_of(parameters, [](auto& one) { return objectBehind(*one.type); });
}

}  // namespace

Destroyers::Destroyers(const Api& api) {
  for (const Function& function : api.functions) {
    survey(function);
    surveyFactory(function);
  }
  for (const Function& function : api.functions) {
    if (!destroysLast(function)) continue;
    const Record* maker = contextOf(function);
    std::vector<const Record*>& makers = makers_[objectBehind(*function.parameters.back().type)];
    if (maker != nullptr && std::ranges::count(makers, maker) == 0) makers.push_back(maker);
  }
}

void Destroyers::survey(const Function& function) {
  const bool isMethod = function.kind == Function::Kind::Method;
  if (!isMethod && function.parameters.empty()) return;
  const Record* first = isMethod ? function.parent : objectBehind(*function.parameters[0].type);
  const Record* result =
      function.result->is(Type::Kind::Pointer) ? objectBehind(*function.result) : nullptr;
  if (first != nullptr && result != nullptr && hasWord(function.name, words::kMakes)) {
    products_[first].insert(result);
  }
  const Record* last =
      function.parameters.empty() ? first : objectBehind(*function.parameters.back().type);
  if (last != nullptr && (result == nullptr || result == last) &&
      hasWord(function.name, words::kCountsReferences)) {
    counted_.insert(last);
  }
}

void Destroyers::surveyFactory(const Function& function) {
  const Record* made =
      function.result->is(Type::Kind::Pointer) ? objectBehind(*function.result) : nullptr;
  if (made == nullptr || function.hasCLinkage || !made->isComplete ||
      made->destructorAccess != Access::Public)
    return;
  if (hasWord(function.name, words::kMakes) || hasWord(function.name, words::kMakesAnother)) {
    for (const Record* base : Hierarchy::ancestors(*made)) madeByFactory_.insert(base);
  }
}

bool Destroyers::mayEndItself(const Record& record) const {
  const auto endsIt = [](const Function* method) {
    return method->kind == Function::Kind::Method && method->parameters.empty() &&
           isOneOf(lowerCase(method->name), words::kEndsItself);
  };
  return isCounted(record) ||
         std::ranges::any_of(Hierarchy::ancestors(record), [&](const Record* base) {
           return std::ranges::any_of(base->functions, endsIt);
         });
}

bool Destroyers::isCounted(const Record& record) const {
  return std::ranges::any_of(Hierarchy::ancestors(record),
                             [&](const Record* base) { return counted_.contains(base); });
}

bool Destroyers::returnsToMaker(const Function& function) const {
  const Record* maker = contextOf(function);
  if (maker == nullptr || !hasShapeOfDestroyer(function)) return false;
  const Record& given = *objectBehind(*function.parameters.back().type);
  const auto products = products_.find(maker);
  return products != products_.end() && std::ranges::any_of(products->second, [&](auto* product) {
           return Hierarchy::isBaseOf(given, *product);
         });
}

Guess Destroyers::destroysLast(const Function& function) const {
  if (!hasShapeOfDestroyer(function)) return {};
  const Deed deed = deedOf(function, words::kDestroys);
  const Parameter& last = function.parameters.back();
  const Record& given = *objectBehind(*last.type);
  if (deed.verb.empty() || isCounted(given)) return {};
  const Record* context = contextOf(function);
  const bool isNamed = names(deed.noun, last);
  const bool isAnyPart = context != nullptr && isOneOf(deed.noun, words::kParts);
  // Beside a container, `delete` often only takes out.
  const bool mayOnlyUnlink = context != nullptr && isOneOf(deed.verb, words::kMayOnlyUnlink);
  if (returnsToMaker(function)) {
    // As in pool_free(pool, item).
    const bool namesMaker = function.parameters.size() > 1 && !mayOnlyUnlink &&
                            names(deed.noun, function.parameters[0]);
    if (isNamed || isAnyPart || namesMaker || deed.noun.empty()) return "returns-to-maker";
  }
  const bool isOfTree = isAnyPart && context == &given;
  return guessIf(!canBeMadeByCaller(given) && ((isNamed && !mayOnlyUnlink) || isOfTree),
                 "destroys-handle");
}

std::vector<const Record*> Destroyers::makersOf(const Record& record) const {
  const auto found = makers_.find(&record);
  return found == makers_.end() ? std::vector<const Record*>() : found->second;
}

bool namesEndOf(const Function& function, const Parameter& parameter) {
  const Deed deed = deedOf(function, words::kGivesUp);
  const bool isMemory = parameter.type->target().is(Type::Kind::Void);
  return !deed.verb.empty() && (deed.noun.empty() || isMemory || names(deed.noun, parameter));
}

}  // namespace cxxtract
