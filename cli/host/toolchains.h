// The targets, and where this machine keeps the headers and libraries of each.
#pragma once

#include <string>
#include <vector>

#include "model/target.h"

namespace cxxtract {

/// Throws UserError if there is no target for this machine.
Target hostTarget();

/// Throws UserError, which lists the targets, if there is none of this name.
void checkTargetName(const std::string& name);

/// Without repeats, so that the outputs do not depend on the order. Throws as `checkTargetName`
/// does.
std::vector<std::string> inStandardOrder(const std::vector<std::string>& names);

/// With an empty `sysroot`, it uses Debian's cross compiler. Throws UserError if either is missing.
Target findTarget(const std::string& name, const std::string& sysroot);

/// Whether it is for another machine, or for another installation of this one's system.
bool isCross(const Target& target);

/// Where pkg-config finds the packages of a cross target.
std::vector<std::string> packageFolders(const Target& target);

}  // namespace cxxtract
