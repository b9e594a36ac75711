#include "cli/report/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/report/explain.h"
#include "cli/report/report.h"

namespace cxxtract {
namespace {

constexpr size_t kMostListed = 10;

constexpr size_t kMostClassesListed = 3;

bool isOwn(const ReportEntry& entry) { return !entry.isNeighbour; }
bool isBound(const ReportEntry& entry) { return isOwn(entry) && !entry.skip; }
bool isSkipped(const ReportEntry& entry) { return isOwn(entry) && entry.skip; }

bool isClosedClass(const ReportEntry& entry) {
  return !entry.whyUnusable.empty() &&
         (entry.kind == ReportKind::Class || entry.kind == ReportKind::Struct ||
          entry.kind == ReportKind::Union);
}

/// The classes with no members are named only where some function is the worse for it.
std::string describeUsability(const std::vector<ReportEntry>& report) {
  const FunctionCounts counts = countFunctions(report);
  if (counts.bound == 0) return "";
  std::string text =
      fmt::format("Java can use {} of the {} bound functions.\n", counts.usable, counts.bound);
  if (counts.usable == counts.bound) return text;
  size_t count = 0;
  for (const ReportEntry& entry : report) {
    if (isClosedClass(entry) && ++count <= kMostClassesListed) {
      text += fmt::format("  {}: {}\n", entry.name, entry.whyUnusable);
    }
  }
  if (count > kMostClassesListed) {
    text += fmt::format("  {} more classes have no members.\n", count - kMostClassesListed);
  }
  return text;
}

/// The compiler supplies implicit members whatever is linked, so they prove nothing.
bool isBoundFunction(const ReportEntry& entry) {
  return isBound(entry) && !entry.isImplicit &&
         (entry.kind == ReportKind::Function || entry.kind == ReportKind::Method ||
          entry.kind == ReportKind::Constructor);
}

/// A neighbour's members count only for a glob that matches nothing of the library's own.
std::string describeSkipped(const std::vector<ReportEntry>& report, const std::string& glob) {
  const bool isOfOwn = std::ranges::any_of(report, [&](const ReportEntry& entry) {
    return isOwn(entry) && matchesGlob(glob, entry.name);
  });
  std::string text;
  size_t count = 0;
  for (const ReportEntry& entry : report) {
    if (entry.skip && isOwn(entry) == isOfOwn && matchesGlob(glob, entry.name) &&
        ++count <= kMostListed) {
      text += describeEntry(entry);
    }
  }
  if (count > kMostListed) {
    text += fmt::format("and {} more\n", count - kMostListed);
  }
  return text.substr(0, text.size() - 1);
}

}  // namespace

std::string summarize(const std::vector<ReportEntry>& report) {
  std::map<std::string_view, size_t> skips;
  for (const ReportEntry& entry : report) {
    if (isSkipped(entry)) {
      ++skips[wordFor(entry.skip->reason)];
    }
  }
  std::string text =
      fmt::format("Bound {} of {} API points.", std::ranges::count_if(report, isBound),
                  std::ranges::count_if(report, isOwn));
  if (!skips.empty()) {
    text += " Skipped:";
  }
  std::vector<std::pair<std::string_view, size_t>> commonestFirst(skips.begin(), skips.end());
  std::ranges::sort(commonestFirst, std::greater(),
                    [](auto& skip) { return std::pair(skip.second, skip.first); });
  for (const auto& [reason, count] : commonestFirst) {
    text += fmt::format("\n{:>7} {}", count, reason);
  }
  const auto partial = std::ranges::count_if(
      report, [](const ReportEntry& entry) { return isBound(entry) && !entry.platforms.empty(); });
  if (partial > 0) {
    text += fmt::format("\nNot on every platform: {}.", partial);
  }
  return text + "\n" + describeUsability(report);
}

size_t countMissingSymbols(const std::vector<ReportEntry>& report) {
  return std::ranges::count_if(report, [](const ReportEntry& entry) {
    return isSkipped(entry) && entry.skip->reason == SkipReason::MissingSymbol;
  });
}

void checkRequirements(const std::vector<ReportEntry>& report,
                       const std::vector<std::string>& globs) {
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(report, [&](auto& entry) { return matchesGlob(glob, entry.name); })) {
      throw UserError(fmt::format("--require '{}' matches no qualified name in the headers.{}",
                                  glob, suggestName(report, glob)));
    }
    if (const std::string skipped = describeSkipped(report, glob); !skipped.empty()) {
      throw UserError(fmt::format("--require '{}' matches what was skipped:\n{}", glob, skipped));
    }
  }
}

void checkSomethingIsBound(const std::vector<ReportEntry>& report, const std::string& linkAdvice) {
  if (countMissingSymbols(report) > 0 && std::ranges::none_of(report, isBoundFunction)) {
    throw UserError("no function is left to bind. " + linkAdvice);
  }
  if (report.empty()) {
    throw UserError(
        "there is nothing to bind: the headers declare nothing of their own. If they only include "
        "others, name those, or count them in with --headers GLOB.");
  }
  if (std::ranges::none_of(report, isBound)) {
    throw UserError("there is nothing to bind, since everything was skipped:\n" +
                    describeSkipped(report, "*"));
  }
}

}  // namespace cxxtract
