// The names that an earlier run gave, and those that this one gives.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <string>

#include "mapping/inputs/options.h"
#include "model/api.h"
#include "model/java_type.h"

namespace cxxtract {

class NameLedger {
 public:
  using Lines = std::ranges::subrange<NameLock::const_iterator>;

  explicit NameLedger(const MappingOptions& options);

  /// Whether the earlier names must stay. If not, they are only compared with the new ones.
  [[nodiscard]] bool isLocked() const { return isLocked_; }
  [[nodiscard]] const NameLock& earlier() const { return *earlier_; }
  [[nodiscard]] Lines earlierMembersOf(const JavaClassName& owner) const;

  /// The first name that is locked to this meaning and fits.
  [[nodiscard]] std::optional<std::string> lockedFor(
      const std::string& meaning, const std::function<bool(const std::string&)>& fits) const;
  [[nodiscard]] bool locks(const std::string& java) const {
    return isLocked_ && earlier_->contains(java);
  }
  [[nodiscard]] bool isLockedType(const std::string& java) const;

  /// The name that is locked to a constant, unless a rule now asks for another.
  [[nodiscard]] std::optional<std::string> lockedField(const JavaClassName& owner,
                                                       const Declaration& constant,
                                                       const std::string& wish) const;

  /// The meaning, numbered if it has been used in this place before.
  std::string distinct(const std::string& place, const std::string& meaning);

  void give(const std::string& java, const std::string& meaning) {
    given_.try_emplace(java, Meaning{meaning});
  }
  [[nodiscard]] const NameLock& given() const { return given_; }

 private:
  const NameLock* earlier_;
  bool isLocked_;
  std::multimap<std::string_view, const std::string*> byMeaning_;
  std::map<std::pair<std::string, std::string>, unsigned> uses_;
  NameLock given_;
};

inline constexpr char kMemberMark = '#';
inline constexpr std::string_view kNamespaceMark = "namespace ";

/// `member` is a field's name, or a method's with its erasure.
std::string memberKey(const JavaClassName& owner, const std::string& member);

}  // namespace cxxtract
