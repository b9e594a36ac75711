// Prints a plan's Java half as source.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/plan.h"

namespace cxxtract {

/// Is given the sources as they are with an empty fingerprint.
using Fingerprinter = std::function<std::string(const std::vector<TextFile>&)>;

/// Every source of the binding, `module-info.java` included.
std::vector<TextFile> printJava(const Plan& plan, const Fingerprinter& fingerprintOf);

}  // namespace cxxtract
