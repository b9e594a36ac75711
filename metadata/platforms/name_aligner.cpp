#include "metadata/platforms/name_aligner.h"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <utility>

#include "metadata/platforms/widening.h"
#include "model/text.h"

namespace cxxtract {
namespace {

using Line = NameLock::value_type;

/// A method's parameter types, or nothing for a type.
std::string erasureIn(const std::string& java) {
  return java.substr(std::min(java.find('('), java.size()));
}

std::string nameIn(const std::string& java) { return java.substr(0, java.find('(')); }

/// Where its meaning holds: a method's class, or the place of a class that cxxtract made up.
std::string scopeOf(const Line& line) {
  const auto& [java, meaning] = line;
  if (java.ends_with(')')) return java.substr(0, java.find('#') + 1);
  return meaning.cpp.starts_with("generated ") ? java.substr(0, java.rfind('.') + 1) : "";
}

/// Each gives the same text for lines that stand for one declaration. The surest is first.
constexpr auto kLikenesses = std::to_array<std::string (*)(const Line&)>({
    [](const Line& line) { return scopeOf(line) + erasureIn(line.first) + line.second.cpp; },
    [](const Line& line) {
      return scopeOf(line) + erasureIn(line.first) +
             replaced(replaced(line.second.cpp, "long long", "long"), "long_long", "long");
    },
    [](const Line& line) { return line.first; },
    [](const Line& line) {
      return scopeOf(line) + withoutWidths(erasureIn(line.first)) +
             withoutIntegerTypes(line.second.cpp);
    },
});

struct Alike {
  std::vector<Line> own;
  std::vector<Line> shared;
};

bool haveOneMeaning(const std::vector<Line>& lines) {
  return !lines.empty() && std::ranges::all_of(lines, [&](const Line& line) {
    return line.second == lines.front().second;
  });
}

/// Moves the lines that have one clear counterpart to `lock`, under that one's names.
void pairUp(std::string (*likeness)(const Line&), NameLock& own, NameLock& shared, NameLock& lock) {
  std::map<std::string, Alike> groups;
  for (const Line& line : own) groups[likeness(line)].own.push_back(line);
  for (const Line& line : shared) groups[likeness(line)].shared.push_back(line);
  for (const auto& [unused, group] : groups) {
    if (!haveOneMeaning(group.own) || !haveOneMeaning(group.shared)) continue;
    const Line& first = group.own.front();
    // A meaning can have several names. Those that only this platform has stay.
    size_t renamed = 0;
    for (const auto& [java, meaning] : group.shared) {
      const std::string name = nameIn(java) + erasureIn(first.first);
      const bool isItsOwn = std::ranges::count(group.own, name, &Line::first) > 0;
      if (isItsOwn) own.erase(name);
      renamed += isItsOwn ? 0 : 1;
      lock.emplace(name, first.second);
      shared.erase(java);
    }
    for (const Line& line : group.own) {
      if (renamed > 0) renamed -= own.erase(line.first);
    }
  }
}

std::string printed(const NameLock& lock) {
  std::string text;
  for (const auto& [java, meaning] : lock) text += java + '\n' + meaning.cpp + '\n';
  return text;
}

std::string markOf(const std::string& platform) { return fmt::format("on {}: ", platform); }

}  // namespace

NameLock liveNamesOf(const std::vector<PlatformPlan>& plans) {
  NameLock names;
  std::set<std::string> earlierMeanings;
  for (const auto& [platform, plan] : plans) {
    std::set<std::string> meanings;
    for (const Line& line : plan.names.all) {
      if (line.second.isRemoved) continue;
      const std::string& meaning = *meanings.insert(scopeOf(line) + line.second.cpp).first;
      const bool isMarked = earlierMeanings.contains(meaning) && !meaning.starts_with("namespace ");
      names.emplace(line.first, Meaning{(isMarked ? markOf(platform) : "") + line.second.cpp});
    }
    earlierMeanings.merge(meanings);
  }
  return names;
}

NameAligner::NameAligner(const std::vector<PlatformPlan>& earlier, std::string platform)
    : earlier_(&earlier), platform_(std::move(platform)) {
  for (const PlatformPlan& each : earlier) {
    for (const Line& line : each.plan.names.all) {
      if (!line.second.isRemoved) shared_.insert(line);
    }
  }
}

NameLock NameAligner::unusedLines(const NameLock& lock) const {
  const std::string mark = markOf(platform_);
  NameLock unused;
  for (auto [java, meaning] : lock) {
    if (meaning.cpp.starts_with(mark)) meaning.cpp.erase(0, mark.size());
    if (!shared_.contains(java)) unused.emplace(java, meaning);
  }
  return unused;
}

NameAligner::Sort NameAligner::sortOf(const std::string& java) {
  if (java.ends_with(')')) return Sort::Method;
  return java.find('#') == std::string::npos ? Sort::Type : Sort::Field;
}

NameLock NameAligner::linesOf(const NameLock& lock, Sort sort) {
  NameLock lines = lock;
  std::erase_if(lines, [&](const Line& line) { return sortOf(line.first) != sort; });
  return lines;
}

bool NameAligner::isApart(const std::string& java) const {
  return apart_.contains(withoutWidths(java));
}

NameLock NameAligner::aligned(const NameLock& own, Sort sort) const {
  NameLock unpaired = linesOf(own, sort);
  NameLock shared = linesOf(shared_, sort);
  std::erase_if(shared, [&](const Line& line) { return isApart(line.first); });
  NameLock lock;
  // What has been set apart, by this run or by an earlier one with a names file, stays so.
  for (const Line& line : linesOf(own, sort)) {
    if (nameIn(line.first).ends_with(suffixFor(platform_)) && !shared_.contains(line.first)) {
      lock.insert(unpaired.extract(line.first));
    }
  }
  for (const Line& standIn : standIns_) {
    const auto isIt = [&](const Line& line) { return line.second == standIn.second; };
    if (shared.contains(standIn.first) && std::erase_if(unpaired, isIt) > 0) {
      shared.erase(standIn.first);
      lock.insert(standIn);
    }
  }
  for (const auto likeness : kLikenesses) pairUp(likeness, unpaired, shared, lock);
  for (const auto& [java, meaning] : unpaired) {
    std::string name = java;
    while (isApart(name) || shared_.contains(name) || lock.contains(name) ||
           (name != java && own.contains(name))) {
      name = nameIn(name) + suffixFor(platform_) + erasureIn(java);
    }
    lock.emplace(name, meaning);
  }
  return lock;
}

/// Types come first, since the lines of methods mention them.
std::optional<NameLock> NameAligner::realign(const NameLock& own) {
  NameLock lock = aligned(own, Sort::Type);
  if (lock != linesOf(own, Sort::Type) && tried_.insert(printed(lock)).second) return lock;
  lock = linesOf(own, Sort::Type);
  lock.merge(linesOf(own, Sort::Field));
  lock.merge(aligned(own, Sort::Method));
  if (lock != own && tried_.insert(printed(lock)).second) return lock;
  return std::nullopt;
}

/// Where a method gives one class here and another there, and each is its platform's alone, a
/// typedef has chosen between them, as `std::streampos` does. They become one Java type.
bool NameAligner::pairResults(const std::vector<Conflict>& conflicts, const NameLock& own) {
  const size_t known = standIns_.size();
  for (const Conflict& conflict : conflicts) {
    if (conflict.results.empty()) continue;
    const std::string theirs = conflict.results.front().qualified();
    const auto ours = own.find(conflict.results.back().qualified());
    if (ours != own.end() && !shared_.contains(ours->first) && shared_.contains(theirs) &&
        !own.contains(theirs) && !isApart(theirs)) {
      standIns_.emplace(theirs, ours->second);
    }
  }
  return standIns_.size() > known;
}

/// Gives whether there was a conflict.
bool NameAligner::resolveConflicts(const Plan& plan, const NameLock& own) {
  Platforms platforms;
  for (const PlatformPlan& each : *earlier_)
    platforms.push_back({each.platform, each.plan.classes});
  platforms.push_back({platform_, plan.classes});
  widenIntegers(platforms);
  const std::vector<Conflict> conflicts = findConflicts(platforms);
  if (conflicts.empty()) return false;
  if (pairResults(conflicts, own)) return true;

  std::set<std::string> named;
  for (const Line& line : own) named.insert(withoutWidths(line.first));
  const size_t known = apart_.size();
  for (const Conflict& conflict : conflicts) {
    const std::string java =
        conflict.owner.qualified() + (conflict.signature.empty() ? "" : '#' + conflict.signature);
    if (named.contains(withoutWidths(java))) apart_.insert(withoutWidths(java));
  }
  if (apart_.size() > known) return true;
  // No name of its own can change, so the class around it does.
  for (const Conflict& conflict : conflicts) {
    std::optional<JavaClassName> type = conflict.owner;
    while (type && !named.contains(type->qualified())) type = type->outer();
    if (type) apart_.insert(type->qualified());
  }
  if (apart_.size() > known) return true;
  throw UserError(fmt::format(
      "{} {} differs too much from the other targets' to have one Java form. Leave it out with "
      "--exclude, or bind this target by itself.",
      conflicts.front().owner.qualified(), conflicts.front().signature));
}

std::optional<NameLock> NameAligner::review(const Plan& plan) {
  NameLock own = plan.names.all;
  std::erase_if(own, [](const Line& line) { return line.second.isRemoved; });
  do {
    if (std::optional<NameLock> lock = realign(own)) return lock;
  } while (resolveConflicts(plan, own));
  return std::nullopt;
}

}  // namespace cxxtract
