#include "cli/report/initialisers.h"

#include <fmt/format.h>

#include <filesystem>

namespace cxxtract {

std::vector<ReportEntry> reportInitialisers(const std::set<DroppedInitialiser>& dropped) {
  std::vector<ReportEntry> entries;
  for (const DroppedInitialiser& initialiser : dropped) {
    // The variable or function may have an entry of its own.
    const std::string name = fmt::format("{} (initialiser)", initialiser.name);
    entries.push_back(
        {.cpp = name,
         .name = name,
         .kind = initialiser.isOfVariable ? ReportKind::Variable : ReportKind::Function,
         .position = {initialiser.file, initialiser.line},
         .isImplicit = true,
         .skip = Skip{SkipReason::MissingSymbol,
                      fmt::format("it will not run, since nothing defines `{}`. Add the library or "
                                  "file that does, with -l or --source",
                                  initialiser.missing)}});
  }
  return entries;
}

std::string adviseOnInitialisers(const std::set<DroppedInitialiser>& dropped) {
  if (dropped.empty()) {
    return "";
  }
  std::string advice =
      "These static initialisers of the headers will not run, since a symbol is missing. Add the "
      "library or file that defines it, with -l or --source.";
  for (const DroppedInitialiser& initialiser : dropped) {
    advice += fmt::format("\n  {}:{} needs `{}`",
                          std::filesystem::path(initialiser.file).filename().string(),
                          initialiser.line, initialiser.missing);
  }
  return advice;
}

}  // namespace cxxtract
