// report.json.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace cxxtract {

std::string printReport(const std::vector<ReportEntry>& entries);

/// Throws UserError if the text is not a report.
std::vector<ReportEntry> parseReport(const std::string& text);

}  // namespace cxxtract
