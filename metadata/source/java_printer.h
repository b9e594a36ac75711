// Prints a plan's Java half as source.
#pragma once

#include <string>
#include <vector>

#include "model/plan.h"

namespace cxxtract {

/// Every source of the binding, `module-info.java` included.
std::vector<TextFile> printJava(const Plan& plan, const std::string& fingerprint);

}  // namespace cxxtract
