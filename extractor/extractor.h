// Finds the API points of a set of headers.
#pragma once

#include "extractor/parse/extract_options.h"
#include "model/api.h"

namespace cxxtract {

/// Throws UserError, with Clang's own message where it has one.
Api extract(const ExtractOptions& options);

}  // namespace cxxtract
