// What a finished plan amounts to, and whether that is acceptable.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace cxxtract {

/// The counts: bound, skipped by reason, and usable.
std::string summarize(const std::vector<ReportEntry>& report);

size_t countMissingSymbols(const std::vector<ReportEntry>& report);

/// Throws UserError if a glob matches nothing, or something that is skipped.
void checkRequirements(const std::vector<ReportEntry>& report,
                       const std::vector<std::string>& globs);

/// Throws UserError if the binding would be of no use. `linkAdvice` is for missing symbols.
void checkSomethingIsBound(const std::vector<ReportEntry>& report, const std::string& linkAdvice);

}  // namespace cxxtract
