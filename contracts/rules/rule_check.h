// Finds a rule that would have no effect on any of the functions that it matches.
#pragma once

#include <optional>
#include <string>

#include "model/api.h"
#include "model/rules.h"

namespace cxxtract {

class RuleCheck {
 public:
  /// The rule gives this function's parameters by position.
  void note(const Rule& rule, const Function& function);

  /// Completes "the rule ...".
  [[nodiscard]] std::optional<std::string> problemWith(const Rule& rule) const;

 private:
  bool givesSomething_ = false;
  bool keepsSomething_ = false;
  bool adoptsObject_ = false;
  bool destroysObject_ = false;
  bool releasesObject_ = false;
  bool measuresPointer_ = false;
};

}  // namespace cxxtract
