#include "contracts/lengths/lengths.h"

#include <fmt/format.h>

#include <algorithm>

#include "contracts/lengths/bounds.h"
#include "contracts/lengths/counts.h"

namespace cxxtract {
namespace {

std::optional<size_t> indexOf(const Signature& signature, const std::string& name) {
  const size_t first = signature.isReceiverAParameter ? 2 : 1;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    if (name == signature.parameters[i].name || name == std::to_string(i + first)) return i;
  }
  return std::nullopt;
}

Extent resultLengthBy(const Rule& rule, const std::string& length, const Signature& signature) {
  if (length.empty() || signature.kind == Signature::Kind::Write) return {};
  if (length.size() < 19 && length.find_first_not_of("0123456789") == std::string::npos) {
    return {static_cast<std::uint64_t>(std::stoll(length))};
  }
  if (const auto parameter = indexOf(signature, length)) return {Extent::OfParameter{*parameter}};
  const std::string member = signature.receiver == nullptr
                                 ? ""
                                 : sizeMemberOf(*signature.receiver->inner->record, {length});
  if (!member.empty()) return {Extent::OfMember{member}};
  throw UserError(fmt::format(
      "{}:{}: the length \"{}\" is not a number, nor an integer parameter or member of {}",
      rule.position.file, rule.position.line, length, signature.declaration->qualifiedName));
}

void applyRule(const Rule& rule, const Signature& signature, DeclaredContract& contract) {
  std::vector<Claim<LengthLink>>& links = contract.lengths;
  for (const auto& [arrayName, length] : rule.lengths) {
    if (arrayName == "result" || arrayName == "this") {
      contract.resultLength = {resultLengthBy(rule, length, signature), Evidence::Rule};
      continue;
    }
    const std::optional<size_t> array = indexOf(signature, arrayName);
    if (!array) continue;
    for (Claim<LengthLink>& link : links) std::erase(link.value.arrays, *array);
    std::erase_if(contract.rangeEnds, [&](const auto& end) { return end.value == *array + 1; });
    if (length.empty()) continue;
    const std::optional<size_t> index = indexOf(signature, length);
    if (!index || !isCount(*signature.parameters[*index].type)) {
      throw UserError(fmt::format("{}:{}: the length \"{}\" is not an integer parameter of {}",
                                  rule.position.file, rule.position.line, length,
                                  signature.declaration->signature));
    }
    auto link = std::ranges::find(links, *index, [](const auto& one) { return one.value.length; });
    if (link == links.end()) link = links.insert(link, {{*index}, Evidence::Rule});
    link->value.arrays.push_back(*array);
  }
  std::erase_if(links, [](const Claim<LengthLink>& link) { return link.value.arrays.empty(); });
}

}  // namespace

void findLengths(const Signature& signature, const Rule& rule, DeclaredContract& contract) {
  if (signature.declaration == nullptr) return;
  guessCounts(signature, contract);
  contract.resultLength =
      signature.parameters.empty() ? declaredLengthOf(signature) : outLengthOf(signature);
  applyRule(rule, signature, contract);
}

}  // namespace cxxtract
