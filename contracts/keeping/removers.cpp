#include "contracts/keeping/removers.h"

#include <algorithm>
#include <vector>

#include "contracts/words/ending_words.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

std::string joined(const std::vector<std::string>& said) {
  std::string text;
  for (const std::string& word : said) text += word + ' ';
  return text;
}

/// The names of the functions that this one could undo.
std::vector<std::string> addersOf(const Function& function) {
  std::vector<std::string> adders;
  const std::vector<std::string> said = wordsOf(function.name);
  for (const auto& [doing, undoing] : words::kOpposites) {
    if (std::ranges::count(said, undoing) != 1) continue;
    std::vector<std::string> opposite = said;
    *std::ranges::find(opposite, undoing) = doing;
    adders.push_back(joined(opposite));
  }
  return adders;
}

bool areOfOneFamily(const Record* one, const Record* other) {
  if (one == nullptr || other == nullptr) return one == other;
  return Hierarchy::isBaseOf(*one, *other) || Hierarchy::isBaseOf(*other, *one);
}

}  // namespace

Removers::Removers(const Api& api) {
  for (const Function& function : api.functions) {
    if (!isRemover(function)) continue;
    for (const std::string& adder : addersOf(function)) byAdder_.emplace(adder, &function);
  }
}

const Function* Removers::removerOf(const Function& adder, const Record& given) const {
  const auto [first, last] = byAdder_.equal_range(joined(wordsOf(adder.name)));
  const auto found = std::find_if(first, last, [&](const auto& entry) {
    const Function& remover = *entry.second;
    return areOfOneFamily(remover.parent, adder.parent) &&
           remover.parameters.back().type->inner->record == &given;
  });
  return found == last ? nullptr : found->second;
}

bool isRemover(const Function& function) {
  const auto isObject = [](const Parameter& one) {
    return one.type->isIndirect() && one.type->inner->is(Type::Kind::Record);
  };
  const size_t most = function.kind == Function::Kind::Method ? 1 : 2;
  return !function.parameters.empty() && function.parameters.size() <= most &&
         std::ranges::all_of(function.parameters, isObject) && !addersOf(function).empty();
}

}  // namespace cxxtract
