// What to tell a user whose library lacks symbols.
#pragma once

#include <string>

#include "model/api.h"
#include "model/report.h"
#include "stubgen/stub_builder.h"

namespace cxxtract {

struct LinkAdvice {
  std::string text;       // empty if no symbol is missing
  bool isUrgent = false;  // nothing was linked, or most symbols are missing all the same
};

/// Names the installed library that defines the headers' functions, if its name is like theirs.
/// Throws UserError if the libraries that were named have nothing that the binding needs.
LinkAdvice adviseOnMissingSymbols(const std::vector<ReportEntry>& report, const Api& api,
                                  const LinkOptions& linking, const StubBuilder& stubs);

}  // namespace cxxtract
