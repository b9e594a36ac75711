// Answers "where did my function go?" from the report.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace cxxtract {

/// Describes the entries whose C++ or Java name is or ends with `name`, which may be a glob.
/// Throws UserError if there is none.
std::string explain(const std::vector<ReportEntry>& report, const std::string& name);

std::string describeEntry(const ReportEntry& entry);

/// " Did you mean 'x'?" for a name that matches nothing in the report.
std::string suggestName(const std::vector<ReportEntry>& report, const std::string& name);

}  // namespace cxxtract
