// The lists of what a run read: for --depfile and --list-inputs.
#pragma once

#include <set>
#include <string>

#include "cli/host/files.h"
#include "model/target.h"

namespace cxxtract {

/// A rule for Make or Ninja.
std::string printDepfile(const fs::path& target, const std::set<std::string>& inputs);
bool isDepfile(std::string_view text);

std::string printInputList(const std::set<std::string>& inputs);
bool isInputList(std::string_view text, const Target& target);

}  // namespace cxxtract
