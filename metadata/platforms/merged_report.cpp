#include "metadata/platforms/merged_report.h"

#include <deque>
#include <optional>

#include "metadata/platforms/versions.h"

namespace cxxtract {
namespace {

std::string exactly(const ReportEntry& entry) { return entry.cpp; }
std::string butForIntegers(const ReportEntry& entry) { return withoutIntegerTypes(entry.cpp); }

/// A macro may spell a type differently on each platform, as `off_t` and `long`.
std::string byPlace(const ReportEntry& entry) {
  return entry.name + ':' + std::to_string(entry.position.line);
}

std::string byJavaForm(const ReportEntry& entry) {
  return entry.java.empty() ? entry.cpp : entry.name + ':' + entry.java.front();
}

/// Gives for each entry its place in `merged`, if it has one.
std::vector<std::optional<size_t>> placesOf(const std::vector<ReportEntry>& entries,
                                            const std::vector<ReportEntry>& merged) {
  std::vector<std::optional<size_t>> places(entries.size());
  std::vector<bool> isTaken(merged.size());
  for (const auto likeness : {exactly, butForIntegers, byPlace, byJavaForm}) {
    std::map<std::pair<ReportKind, std::string>, std::deque<size_t>> free;
    for (size_t place = 0; place < merged.size(); ++place) {
      if (!isTaken[place]) free[{merged[place].kind, likeness(merged[place])}].push_back(place);
    }
    for (size_t i = 0; i < entries.size(); ++i) {
      if (places[i]) continue;
      std::deque<size_t>& alike = free[{entries[i].kind, likeness(entries[i])}];
      if (alike.empty()) continue;
      places[i] = alike.front();
      isTaken[alike.front()] = true;
      alike.pop_front();
    }
  }
  return places;
}

/// The one form that two become if they differ only in the widths of integers.
std::optional<std::string> widerForm(const std::string& one, const std::string& other) {
  constexpr const char* kSeparators = " (,)";
  std::string form;
  size_t left = 0;
  size_t right = 0;
  while (left < one.size() && right < other.size()) {
    const std::string word = one.substr(left, one.find_first_of(kSeparators, left) - left);
    const std::string otherWord =
        other.substr(right, other.find_first_of(kSeparators, right) - right);
    const Primitive type = primitiveNamed(word).value_or(Primitive::Void);
    const Primitive otherType = primitiveNamed(otherWord).value_or(Primitive::Void);
    if (word != otherWord && (!isInteger(type) || !isInteger(otherType))) return std::nullopt;
    form += (type < otherType ? otherWord : word) + one.substr(left + word.size(), 1);
    left += word.size() + 1;
    right += otherWord.size() + 1;
  }
  return left >= one.size() && right >= other.size() ? std::optional(form) : std::nullopt;
}

void addForms(std::vector<std::string>& forms, const std::vector<std::string>& more) {
  for (const std::string& form : more) {
    if (std::ranges::count(forms, form) > 0) continue;
    const auto alike = std::ranges::find_if(forms, [&](const std::string& known) {
      return std::ranges::count(more, known) == 0 && widerForm(known, form);
    });
    if (alike == forms.end()) {
      forms.push_back(form);
    } else {
      *alike = widerForm(*alike, form).value_or(form);
    }
  }
}

}  // namespace

std::vector<ReportEntry> mergeReports(const std::vector<PlatformPlan>& plans) {
  std::vector<ReportEntry> merged;
  for (const auto& [platform, plan] : plans) {
    const std::vector<std::optional<size_t>> places = placesOf(plan.report, merged);
    for (size_t i = 0; i < places.size(); ++i) {
      const ReportEntry& own = plan.report[i];
      const size_t place = places[i].value_or(merged.size());
      if (place == merged.size()) merged.push_back(own);
      if (own.skip) continue;
      ReportEntry& entry = merged[place];
      if (entry.skip) entry = own;
      addForms(entry.java, own.java);
      entry.platforms.push_back(platform);
    }
  }
  for (ReportEntry& entry : merged) {
    if (entry.platforms.size() == plans.size()) entry.platforms.clear();
  }
  return merged;
}

}  // namespace cxxtract
