// How a compiler's command line names standards and languages.
#pragma once

#include <string>

#include "model/basics.h"

namespace cxxtract {

bool isStandardFlag(const std::string& flag);

/// As `-x` takes it.
const char* languageName(Language language);

}  // namespace cxxtract
