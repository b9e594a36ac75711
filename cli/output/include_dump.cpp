#include "cli/output/include_dump.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cli/host/argument_files.h"

namespace cxxtract {
namespace {

constexpr std::string_view kHeading = "#### Extracted from: ";
constexpr std::string_view kChecksum = "# Tells cxxtract whether you have edited this file: ";

std::string checksumLine(std::string_view text) {
  return fmt::format("{}{}\n", kChecksum, digest(text));
}

}  // namespace

std::string printIncludes(const Api& api) {
  std::map<std::string, std::set<std::string>> linesByHeader;
  const auto add = [&](const char* kind, const Declaration& declaration) {
    if (declaration.origin == Origin::Own && declaration.parent == nullptr && !declaration.skip) {
      linesByHeader[declaration.position.file].insert(
          fmt::format("--include-{} {}", kind, quoteWord(declaration.qualifiedName)));
    }
  };
  for (const Record& record : api.records) {
    add(record.isUnion ? "union" : "struct", record);
  }
  for (const Enum& enumeration : api.enums) {
    add("enum", enumeration);
  }
  for (const Function& function : api.functions) {
    add("function", function);
  }
  for (const Variable& variable : api.variables) {
    add(variable.kind == Variable::Kind::Variable ? "var" : "constant", variable);
  }
  for (const Alias& alias : api.aliases) {
    add("typedef", alias);
  }

  std::string text;
  for (const auto& [header, lines] : linesByHeader) {
    text += fmt::format("{}{}\n\n", kHeading, header);
    for (const std::string& line : lines) {
      text += fmt::format("{:<60} # header: {}\n", line, header);
    }
    text += "\n";
  }
  return text + checksumLine(text);
}

bool isUneditedDump(std::string_view text) {
  const size_t end = text.rfind(kChecksum);
  return end != std::string_view::npos && text.substr(end) == checksumLine(text.substr(0, end));
}

}  // namespace cxxtract
