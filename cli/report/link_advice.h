// What to tell a user whose library lacks symbols.
#pragma once

#include <string>

#include "model/api.h"
#include "stubgen/stub_builder.h"

namespace cxxtract {

bool linksNothing(const LinkOptions& linking);

/// Names the installed library that defines the headers' functions, if its name is like theirs.
std::string adviseOnMissingSymbols(size_t count, const Api& api, const LinkOptions& linking);

/// Empty if none was dropped.
std::string adviseOnInitialisers(const std::set<std::string>& dropped);

}  // namespace cxxtract
