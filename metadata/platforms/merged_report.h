// One report for the API points of several platforms.
#pragma once

#include <vector>

#include "metadata/platforms/merged_plan.h"

namespace cxxtract {

/// An entry is that of the first platform that binds it, with the Java forms of all.
std::vector<ReportEntry> mergeReports(const std::vector<PlatformPlan>& plans);

}  // namespace cxxtract
