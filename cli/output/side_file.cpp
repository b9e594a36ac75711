#include "cli/output/side_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/basics.h"

namespace cxxtract {

void SideFile::check(const std::set<std::string>& inputs) const {
  const auto refuse = [&](const char* reason) {
    throw UserError(fmt::format("{} exists and {}. Give {} the name of a new file.", path.string(),
                                reason, option));
  };
  std::error_code absent;
  if (fs::is_directory(path, absent)) {
    refuse("is a folder");
  }
  if (!fs::is_regular_file(path, absent)) {
    return;
  }
  if (std::ranges::any_of(inputs,
                          [&](auto& input) { return fs::equivalent(input, path, absent); })) {
    refuse("is an input");
  }
  if (!fs::is_empty(path) && !isEarlierOne(readFile(path))) {
    refuse("is not as an earlier run left it");
  }
}

void SideFile::write(const std::set<std::string>& inputs, std::string_view text) const {
  if (!path.empty()) {
    check(inputs);
    writeFile(path, text);
  }
}

}  // namespace cxxtract
