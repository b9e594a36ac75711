#include "cli/report/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/text.h"

namespace cxxtract {
namespace {

const std::map<Via, std::string> kRoutes = {
    {Via::Stub, "through the stub"},
    {Via::Symbol, "straight to the library's symbol"},
    {Via::Offset, "straight to its offset in the object"},
    {Via::Constant, "a constant in the JAR"},
    {Via::Bytecode, "as JVM bytecode, made from the stub"},
};

const std::map<Fate, std::string> kFates = {
    {Fate::Transient, "is used only during the call"},
    {Fate::Borrowed, "is borrowed"},
    {Fate::Kept, "is kept"},
    {Fate::Owned, "is owned by the caller"},
    {Fate::Adopted, "is taken over"},
    {Fate::Destroyed, "is destroyed"},
};

bool hasCppName(const ReportEntry& entry, const std::string& name) {
  return matchesGlob(name, entry.name) || matchesGlob(name, "::" + entry.name) ||
         matchesGlob("*::" + name, entry.name) || name == entry.cpp;
}

bool hasJavaName(const ReportEntry& entry, const std::string& name) {
  return std::ranges::any_of(entry.java, [&](const std::string& form) {
    const std::string callee = form.substr(0, form.find('('));
    return matchesGlob(name, callee) || matchesGlob("*." + name, callee) ||
           matchesGlob("* " + name, callee);
  });
}

void addLine(std::string& text, const char* label, const std::string& value) {
  text += fmt::format("  {:<10}{}\n", label, value);
}

}  // namespace

std::string describeEntry(const ReportEntry& entry) {
  std::string text = entry.cpp + "\n";
  addLine(text, "Declared", fmt::format("{}:{}", entry.position.file, entry.position.line));
  if (entry.skip) {
    addLine(text, "Skipped",
            fmt::format("{}: {}", wordFor(entry.skip->reason), entry.skip->detail));
    return text;
  }
  for (const std::string& form : entry.java) {
    addLine(text, "Java", form);
  }
  if (!entry.platforms.empty()) {
    addLine(text, "Only on", fmt::format("{}", fmt::join(entry.platforms, ", ")));
  }
  if (!entry.whyUnusable.empty()) {
    addLine(text, "Unusable", entry.whyUnusable);
  }
  if (entry.via) {
    addLine(text, "Linked",
            kRoutes.at(*entry.via) + (entry.symbol.empty() ? "" : " " + entry.symbol));
  }
  for (const ReportedClaim& claim : entry.contracts) {
    addLine(text, "Contract",
            fmt::format("{} {}, judging by {}.", claim.subject, kFates.at(claim.fate),
                        inPlainWords(claim.evidence)));
  }
  for (const std::string& guess : entry.lifetimes) {
    addLine(text, "Lifetime", guess);
  }
  return text;
}

std::string suggestName(const std::vector<ReportEntry>& report, const std::string& name) {
  std::vector<std::string> names;
  for (const ReportEntry& entry : report) {
    for (std::string rest = entry.name; true; rest.erase(0, rest.find("::") + 2)) {
      names.push_back(rest);
      if (rest.find("::") == std::string::npos) {
        break;
      }
    }
  }
  return suggestion(name, names);
}

std::string explain(const std::vector<ReportEntry>& report, const std::string& name) {
  for (const auto matches : {hasCppName, hasJavaName}) {
    std::vector<std::string> descriptions;
    for (const ReportEntry& entry : report) {
      if (matches(entry, name)) {
        descriptions.push_back(describeEntry(entry));
      }
    }
    if (!descriptions.empty()) {
      return fmt::format("{}", fmt::join(descriptions, "\n"));
    }
  }
  throw UserError(fmt::format(
      "the report has nothing named '{}'.{} It lists the public declarations of the library's own "
      "headers, and the members of the classes that those use; name another header, or count one "
      "in with --headers.",
      name, suggestName(report, name)));
}

}  // namespace cxxtract
