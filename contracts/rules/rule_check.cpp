#include "contracts/rules/rule_check.h"

#include <algorithm>

namespace cxxtract {
namespace {

bool isObjectAddress(const Type& type) {
  return type.isIndirect() && type.inner->is(Type::Kind::Record);
}

bool mayHoldAddress(const Type& type) { return type.isIndirect() || type.is(Type::Kind::Record); }

bool isOutPointer(const Parameter& parameter) {
  return parameter.type->isIndirect() && parameter.type->inner->is(Type::Kind::Pointer);
}

bool namesAny(const std::optional<std::vector<std::string>>& names) {
  return names && !names->empty();
}

/// Whether one of these positions, `this` or `result` has a fitting type.
template <class Positions>
bool anyFits(const Positions& positions, const Function& function, bool (*fits)(const Type&)) {
  return std::ranges::any_of(positions, [&](const std::string& position) {
    if (position == "this") return true;
    return fits(position == "result" ? *function.result
                                     : *function.parameters[std::stoul(position) - 1].type);
  });
}

}  // namespace

void RuleCheck::note(const Rule& rule, const Function& function) {
  const Type& result = *function.result;
  givesSomething_ |= result.is(Type::Kind::Pointer) ||
                     (result.is(Type::Kind::Record) && !rule.free) ||
                     (result.isReference() && rule.result == Rule::Ownership::Borrowed) ||
                     std::ranges::any_of(function.parameters, isOutPointer);
  keepsSomething_ |= rule.keeps && anyFits(*rule.keeps, function, mayHoldAddress);
  adoptsObject_ |= anyFits(rule.adopts, function, isObjectAddress);
  destroysObject_ |= rule.destroys && anyFits(*rule.destroys, function, isObjectAddress);
  releasesObject_ |= rule.releases && anyFits(*rule.releases, function, isObjectAddress);
  for (const auto& [array, length] : rule.lengths) {
    // An empty length also takes the bound from an index.
    measuresPointer_ |= length.empty() || anyFits(std::vector{array}, function, mayHoldAddress);
  }
}

std::optional<std::string> RuleCheck::problemWith(const Rule& rule) const {
  if ((rule.result || rule.free) && !givesSomething_) {
    return "says who owns the result, but no pointer comes back from it";
  }
  if (namesAny(rule.keeps) && !keepsSomething_) {
    return "keeps a parameter that is passed by value, so there is nothing to keep";
  }
  if ((!rule.adopts.empty() && !adoptsObject_) || (namesAny(rule.destroys) && !destroysObject_)) {
    return "adopts or destroys a parameter that is not a pointer or reference to a class";
  }
  if (namesAny(rule.releases) && !releasesObject_) {
    return "releases a parameter that is not a pointer or reference to a class";
  }
  if (!rule.lengths.empty() && !measuresPointer_) {
    return "gives a length to something that is not a pointer. Write length = { ARRAY = \"COUNT\" "
           "}";
  }
  return std::nullopt;
}

}  // namespace cxxtract
