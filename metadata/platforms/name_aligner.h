// Gives a declaration on one platform the Java name that it has on the earlier ones.
//
// Names can differ because they come from C++ types: `Box<size_t>` is `Box_unsigned_long` on Linux
// and `Box_unsigned_long_long` on Windows. The aligner says what they should be as a lock, and
// mapping does the renaming, as it does for a names file.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "metadata/platforms/conflicts.h"
#include "metadata/platforms/merged_plan.h"

namespace cxxtract {

/// The names of all the plans. One that a later platform has for what an earlier one calls
/// otherwise says so in its meaning, so that the next run does not give it to the earlier one too.
NameLock liveNamesOf(const std::vector<PlatformPlan>& plans);

class NameAligner {
 public:
  /// `earlier` must outlive it.
  NameAligner(const std::vector<PlatformPlan>& earlier, std::string platform);

  /// The lines of a names file that no earlier platform has used.
  [[nodiscard]] NameLock unusedLines(const NameLock& lock) const;

  /// The lock to plan again with, or nothing if this plan can be merged. Throws UserError if no
  /// renaming helps.
  std::optional<NameLock> review(const Plan& plan);

 private:
  enum class Sort : std::uint8_t { Type, Field, Method };

  static Sort sortOf(const std::string& java);
  static NameLock linesOf(const NameLock& lock, Sort sort);

  [[nodiscard]] bool isApart(const std::string& java) const;
  [[nodiscard]] NameLock aligned(const NameLock& own, Sort sort) const;
  std::optional<NameLock> realign(const NameLock& own);
  bool pairResults(const std::vector<Conflict>& conflicts, const NameLock& own);
  bool resolveConflicts(const Plan& plan, const NameLock& own);

  const std::vector<PlatformPlan>* earlier_;
  std::string platform_;
  NameLock shared_;
  NameLock
      standIns_;  // classes of this platform, by the names of those that they take the place of
  std::set<std::string> apart_;  // names that this platform cannot share, without their widths
  std::set<std::string> tried_;  // the locks so far, which mapping may not have been able to obey
};

}  // namespace cxxtract
