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

bool isNumber(const std::string& text) {
  constexpr size_t kMostDigits = 18;
  return !text.empty() && text.size() <= kMostDigits &&
         text.find_first_not_of("0123456789") == std::string::npos;
}

std::vector<std::string> factorsOf(const std::string& length) {
  std::vector<std::string> factors(1);
  for (const char c : length) {
    if (c == '*') {
      factors.emplace_back();
    } else if (c != ' ') {
      factors.back() += c;
    }
  }
  return factors;
}

[[noreturn]] void rejectLength(const Rule& rule, const std::string& length,
                               const Signature& signature) {
  throw UserError(fmt::format(
      "{}:{}: the length \"{}\" is not an integer parameter or member of {}, and not a number",
      rule.position.file, rule.position.line, length, signature.declaration->qualifiedName));
}

Extent extentBy(const Rule& rule, const std::string& length, const Signature& signature,
                const Counters& counters) {
  Extent extent;
  for (const std::string& factor : factorsOf(length)) {
    if (isNumber(factor)) {
      std::int64_t product = 0;
      if (__builtin_mul_overflow(extent.number.value_or(1), std::stoll(factor), &product)) {
        rejectLength(rule, length, signature);
      }
      extent.number = product;
    } else if (const auto index = factor.empty() ? std::nullopt : indexOf(signature, factor);
               index && signature.parameters[*index].type->target().is(Type::Kind::Integer)) {
      extent.parameters.push_back(*index);
    } else if (const Declaration* member = counters.named(signature, factor)) {
      extent.members.push_back(member);
    } else {
      rejectLength(rule, factor, signature);
    }
  }
  return extent;
}

void measureArray(const Rule& rule, size_t array, const std::string& length,
                  const Signature& signature, const Counters& counters,
                  DeclaredContract& contract) {
  // By itself, a number is first taken for the position of a parameter.
  const std::optional<size_t> index = indexOf(signature, length);
  if (!index) {
    const Extent& product = contract.products[array] = extentBy(rule, length, signature, counters);
    for (const size_t factor : product.parameters) {
      if (signature.parameters[factor].type->isIndirect()) rejectLength(rule, length, signature);
    }
    return;
  }
  if (!isCount(*signature.parameters[*index].type)) rejectLength(rule, length, signature);
  std::vector<Claim<LengthLink>>& links = contract.lengths;
  auto link = std::ranges::find(links, *index, [](const auto& one) { return one.value.length; });
  if (link == links.end()) link = links.insert(link, {{*index}, Evidence::Rule});
  link->value.arrays.push_back(array);
}

void applyRule(const Rule& rule, const Signature& signature, const Counters& counters,
               DeclaredContract& contract) {
  for (const auto& [name, length] : rule.lengths) {
    if (name == "result" || name == "this") {
      const bool hasNone = length.empty() || signature.kind == Signature::Kind::Write;
      contract.resultLength = {hasNone ? Extent() : extentBy(rule, length, signature, counters),
                               Evidence::Rule};
    } else if (const std::optional<size_t> array = indexOf(signature, name)) {
      for (Claim<LengthLink>& link : contract.lengths) std::erase(link.value.arrays, *array);
      std::erase_if(contract.rangeEnds, [&](const auto& end) { return end.value == *array + 1; });
      if (!length.empty()) measureArray(rule, *array, length, signature, counters, contract);
    }
  }
  std::erase_if(contract.lengths, [](const auto& link) { return link.value.arrays.empty(); });
}

}  // namespace

void findLengths(const Signature& signature, const Rule& rule, const Counters& counters,
                 DeclaredContract& contract) {
  if (signature.declaration == nullptr) return;
  if (signature.declaration->name.starts_with("operator\"\"") && signature.parameters.size() == 2) {
    // The language says what the parameters of a string literal's operator are.
    contract.lengths.push_back({{.length = 1, .arrays = {0}}, Evidence::Types});
  } else {
    guessCounts(signature, contract);
  }
  contract.resultLength =
      signature.parameters.empty() ? declaredLengthOf(signature, counters) : outLengthOf(signature);
  applyRule(rule, signature, counters, contract);
}

Claim<Extent> findIndexBound(const Signature& signature, size_t parameter, const Rule& rule,
                             const Counters& counters) {
  for (const auto& [name, length] : rule.lengths) {
    if (indexOf(signature, name) == parameter) return {{}, Evidence::Rule};
  }
  return indexBoundOf(signature, signature.parameters[parameter], counters);
}

}  // namespace cxxtract
