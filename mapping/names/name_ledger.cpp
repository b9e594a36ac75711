#include "mapping/names/name_ledger.h"

#include <fmt/format.h>

namespace cxxtract {

NameLedger::NameLedger(const MappingOptions& options)
    : earlier_(&options.earlierNames), isLocked_(options.locksNames) {
  if (!isLocked_) return;
  for (const auto& [java, meaning] : *earlier_) {
    if (!java.ends_with(')')) byMeaning_.emplace(meaning.cpp, &java);
  }
}

NameLedger::Lines NameLedger::earlierMembersOf(const JavaClassName& owner) const {
  const std::string name = owner.qualified();
  return {earlier_->lower_bound(name + kMemberMark),
          earlier_->lower_bound(name + static_cast<char>(kMemberMark + 1))};
}

std::optional<std::string> NameLedger::lockedFor(
    const std::string& meaning, const std::function<bool(const std::string&)>& fits) const {
  std::optional<std::string> removed;
  for (auto [line, end] = byMeaning_.equal_range(meaning); line != end; ++line) {
    const std::string& java = *line->second;
    if (!fits(java)) continue;
    if (!earlier_->at(java).isRemoved) return java;
    if (!removed) removed = java;
  }
  return removed;
}

bool NameLedger::isLockedType(const std::string& java) const {
  return locks(java) && java.find(kMemberMark) == std::string::npos &&
         !earlier_->at(java).cpp.starts_with(kNamespaceMark);
}

std::optional<std::string> NameLedger::lockedField(const JavaClassName& owner,
                                                   const Declaration& constant,
                                                   const std::string& wish) const {
  const std::string prefix = memberKey(owner, "");
  const auto locked = lockedFor(constant.qualifiedName, [&](const std::string& java) {
    return java.starts_with(prefix + wish) &&
           java.find_first_not_of('_', prefix.size() + wish.size()) == std::string::npos;
  });
  return locked ? std::optional(locked->substr(prefix.size())) : std::nullopt;
}

std::string NameLedger::distinct(const std::string& place, const std::string& meaning) {
  const unsigned use = ++uses_[{place, meaning}];
  return use == 1 ? meaning : fmt::format("{}, number {}", meaning, use);
}

std::string memberKey(const JavaClassName& owner, const std::string& member) {
  return owner.qualified() + kMemberMark + member;
}

}  // namespace cxxtract
