// Finds the API points of a set of headers.
#pragma once

#include "extractor/parse/extract_options.h"
#include "model/api.h"

namespace cxxtract {

/// Throws UserError, with Clang's own message where it has one.
/// `onParsed` is told early how the headers compile, though the API may yet say otherwise.
Api extract(const ExtractOptions& options,
            const std::function<void(const Compilation&)>& onParsed = nullptr);

}  // namespace cxxtract
