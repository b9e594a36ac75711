// Which parameter says how long another one is.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapping/forms/operation.h"
#include "model/api.h"
#include "model/java.h"

namespace cxxtract {

class PlanBuilder;

struct Lengths {
  struct Link {
    size_t length;  // parameters, by index
    std::vector<size_t> arrays;
    std::optional<size_t> times;
  };

  std::vector<Link> links;
  std::set<size_t> ends;  // each closes the range that the parameter before it opens
  /// The elements of a @Length for the result, but for `resultParameter`.
  JavaCode ofResult;
  std::optional<size_t> resultParameter;

  [[nodiscard]] bool counts(size_t parameter) const;
  [[nodiscard]] bool countsResult() const { return !ofResult.empty() || resultParameter; }
};

/// From the user's rule, and else from names and types.
Lengths lengthsOf(PlanBuilder& builder, const Operation& operation);

}  // namespace cxxtract
