// The options as each target sees them.
#pragma once

#include <string>
#include <vector>

#include "cli/options/options.h"

namespace cxxtract {

/// The option that has this key. Throws UserError unless it may differ between targets.
const OptionSpec& perTargetSpec(const std::string& key);

/// One for each target, with its toolchain and what --for adds. Throws UserError.
std::vector<Options> optionsPerTarget(const Options& options);

}  // namespace cxxtract
