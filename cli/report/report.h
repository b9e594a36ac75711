// report.json.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace cxxtract {

/// Of the functions that the library's own headers declare.
struct FunctionCounts {
  size_t bound = 0;
  size_t usable = 0;
};
FunctionCounts countFunctions(const std::vector<ReportEntry>& entries);

std::string printReport(const std::vector<ReportEntry>& entries);

/// Throws UserError if the text is not a report.
std::vector<ReportEntry> parseReport(const std::string& text);

}  // namespace cxxtract
