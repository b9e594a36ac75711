// Makes one Java API of the plans for several platforms.
#pragma once

#include <string>
#include <vector>

#include "model/plan.h"

namespace cxxtract {

struct PlatformPlan {
  std::string platform;
  Plan plan;
};

/// Takes plans that NameAligner has accepted. The result has their classes, report and names, and
/// no stubs.
Plan mergePlans(const std::vector<PlatformPlan>& plans);

/// The merged classes that one platform has, with its C++ names and sizes.
Plan viewOf(const Plan& merged, const Plan& own);

}  // namespace cxxtract
