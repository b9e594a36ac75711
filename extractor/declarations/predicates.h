// What the importers and the selection both ask of the model.
#pragma once

#include <string>
#include <vector>

#include "model/api.h"

namespace cxxtract {

/// In a namespace named `detail`, `internal` or `impl`.
bool isInternal(const std::vector<std::string>& namespaces);
/// A template's specialisation, or nested in one.
bool isSpecialised(const Record& record);

}  // namespace cxxtract
