#include "mapping/parts/reporter.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace cxxtract {

ReportEntry& Reporter::entryOf(const Declaration& declaration, ReportKind kind) {
  ReportEntry*& entry = byDeclaration_[&declaration];
  if (entry == nullptr) entry = &partOf(declaration, kind, declaration.signature);
  return *entry;
}

ReportEntry& Reporter::partOf(const Declaration& declaration, ReportKind kind, std::string cpp) {
  ReportEntry& entry = entries_.emplace_back();
  entry.cpp = std::move(cpp);
  if (entry.cpp.empty()) entry.cpp = declaration.qualifiedName;
  entry.name = declaration.qualifiedName;
  entry.kind = kind;
  entry.position = declaration.position;
  entry.isNeighbour = declaration.isNeighbour;
  entry.isTemplated = kind == ReportKind::Template;
  for (const Record* outer = declaration.parent; outer != nullptr; outer = outer->parent) {
    entry.isTemplated = entry.isTemplated || !outer->templateName.empty();
  }
  byParent_[declaration.parent].push_back(&entry);
  return entry;
}

void Reporter::skip(ReportEntry& entry, const Skip& reason) {
  if (entry.java.empty() && !entry.skip) entry.skip = reason;
}

void Reporter::addContract(ReportEntry& entry, const ReportEntry& form) {
  for (const std::string& sentence : form.lifetimes) {
    if (std::ranges::count(entry.lifetimes, sentence) == 0) entry.lifetimes.push_back(sentence);
  }
  for (const ReportedClaim& claim : form.contracts) {
    const auto known = std::ranges::find(entry.contracts, claim.subject, &ReportedClaim::subject);
    if (known == entry.contracts.end()) {
      entry.contracts.push_back(claim);
    } else if (claim.fate > known->fate) {
      *known = claim;
    }
  }
}

void Reporter::bind(ReportEntry& entry, const std::string& java) {
  entry.skip.reset();
  if (std::ranges::find(entry.java, java) == entry.java.end()) entry.java.push_back(java);
}

void Reporter::skipPart(const Declaration& declaration, const std::string& part,
                        const Skip& reason) {
  skippedParts_.try_emplace(&declaration, part, reason);
}

void Reporter::foldGuesses(const Api& api) {
  for (const Function& function : api.functions) {
    if (!function.isTried || function.isRequested || !byDeclaration_.contains(&function)) continue;
    skippedParts_.erase(&function);
    ReportEntry& guess = *byDeclaration_.at(&function);
    const std::optional<Skip> reason = std::exchange(guess.skip, std::nullopt);
    if (function.pattern == nullptr) continue;
    std::optional<Skip>& line = entryOf(*function.pattern, ReportKind::Template).skip;
    if (!guess.java.empty()) {
      line.reset();
    } else if (line && line->reason == SkipReason::Uninstantiated && reason && function.hasBody &&
               reason->reason != SkipReason::DoesNotCompile) {
      line = reason;  // other arguments would not help
    }
  }
}

std::vector<JavaDoc::SkippedMember> Reporter::skippedIn(const Record& record) const {
  std::vector<JavaDoc::SkippedMember> members;
  if (!byParent_.contains(&record)) return members;
  for (const ReportEntry* entry : byParent_.at(&record)) {
    if (entry->skip) members.push_back({entry->cpp, entry->skip->detail});
  }
  return members;
}

std::vector<ReportEntry> Reporter::take() {
  for (const auto& [declaration, part] : skippedParts_) {
    const auto whole = byDeclaration_.find(declaration);
    if (whole == byDeclaration_.end() || whole->second->java.empty()) continue;
    ReportEntry& entry = partOf(*declaration, whole->second->kind,
                                fmt::format("{} [{}]", whole->second->cpp, part.first));
    entry.isImplicit = true;
    entry.skip = part.second;
  }
  std::vector<ReportEntry> entries(std::make_move_iterator(entries_.begin()),
                                   std::make_move_iterator(entries_.end()));
  std::erase_if(entries,
                [](const ReportEntry& entry) { return !entry.skip && entry.java.empty(); });
  std::ranges::stable_sort(entries, [](const ReportEntry& left, const ReportEntry& right) {
    return std::tie(left.position.file, left.position.line, left.cpp) <
           std::tie(right.position.file, right.position.line, right.cpp);
  });
  return entries;
}

ReportKind kindOf(const Function& function) {
  switch (function.kind) {
    case Function::Kind::Free:
      return ReportKind::Function;
    case Function::Kind::Macro:
      return ReportKind::Macro;
    case Function::Kind::Constructor:
      return ReportKind::Constructor;
    default:
      return ReportKind::Method;
  }
}

ReportKind kindOf(const Record& record) {
  if (record.isUnion) return ReportKind::Union;
  return record.signature.starts_with("struct") ? ReportKind::Struct : ReportKind::Class;
}

ReportKind kindOf(const Variable& variable) {
  if (variable.kind == Variable::Kind::Macro) return ReportKind::Macro;
  return variable.constant ? ReportKind::Constant : ReportKind::Variable;
}

}  // namespace cxxtract
