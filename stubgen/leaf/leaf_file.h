// The resource in which a JAR carries its leaves.
#pragma once

#include <map>
#include <string>

#include "model/stubs.h"

namespace cxxtract {

/// The bytes of META-INF/cxxtract/NAME/OS-ARCH/leaves, for a final plan.
std::string packLeaves(const StubSet& stubs, const Facts& facts,
                       const std::map<std::string, std::string>& shortcuts = {});

}  // namespace cxxtract
