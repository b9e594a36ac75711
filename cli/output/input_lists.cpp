#include "cli/output/input_lists.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace cxxtract {
namespace {

std::string escapeForMake(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':') {
      escaped += '\\';
    } else if (c == ';') {
      escaped += R"(\\\)";  // Make looks for it twice
    } else if (c == '$') {
      escaped += '$';
    }
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string printDepfile(const fs::path& target, const std::set<std::string>& inputs) {
  std::string text = escapeForMake(target) + ":";
  for (const std::string& input : inputs) {
    text += " \\\n  " + escapeForMake(input);
  }
  return text + "\n";
}

bool isDepfile(std::string_view text) {
  const auto [rule, inputs] = llvm::StringRef(text).split('\n');
  return rule.ends_with(".jar: \\") &&
         llvm::all_of(llvm::split(inputs.rtrim(), '\n'),
                      [](llvm::StringRef line) { return line.starts_with("  /"); });
}

std::string printInputList(const std::set<std::string>& inputs) {
  return fmt::format("{}\n", fmt::join(inputs, "\n"));
}

bool isInputList(std::string_view text, const Target& target) {
  // Every list has the C++ library, which a list of the user's own files would not.
  return (llvm::StringRef(text).contains("/lib" + target.standardLibrary.name + ".") ||
          llvm::StringRef(text).contains("/libc++.")) &&
         llvm::all_of(llvm::split(llvm::StringRef(text).rtrim(), '\n'),
                      [](llvm::StringRef line) { return line.starts_with("/"); });
}

}  // namespace cxxtract
