#include "model/hierarchy.h"

#include <algorithm>

namespace cxxtract {
namespace {

template <class Next>
std::vector<const Record*> closure(const Record& start, Next next) {
  std::vector<const Record*> found{&start};
  std::set<const Record*> seen{&start};
  for (size_t i = 0; i < found.size(); ++i) {
    for (const Record* record : next(*found[i])) {
      if (seen.insert(record).second) found.push_back(record);
    }
  }
  return found;
}

}  // namespace

Hierarchy::Hierarchy(const Api& api) {
  for (const Record& record : api.records) add(record);
}

void Hierarchy::add(const Record& record) {
  if (!subclasses_.try_emplace(&record).second) return;
  for (const Base& base : supers(record)) {
    add(*base.record);
    subclasses_[base.record].push_back(&record);
  }
  basesFirst_.push_back(&record);
}

std::vector<Base> Hierarchy::supers(const Record& record) {
  std::vector<Base> bases = record.bases;
  std::erase_if(bases, [&](const Base& base) {
    return base.access != Access::Public || record.origin == Origin::Standard ||
           base.record->origin == Origin::Standard;
  });
  return bases;
}

const std::vector<const Record*>& Hierarchy::subclasses(const Record& record) const {
  static const std::vector<const Record*> none;
  const auto found = subclasses_.find(&record);
  return found == subclasses_.end() ? none : found->second;
}

std::vector<const Record*> Hierarchy::ancestors(const Record& record) {
  return closure(record, [](const Record& derived) {
    std::vector<const Record*> bases;
    for (const Base& base : supers(derived)) bases.push_back(base.record);
    return bases;
  });
}

std::vector<const Record*> Hierarchy::descendants(const Record& record) const {
  return closure(record, [&](const Record& base) { return subclasses(base); });
}

bool Hierarchy::isBaseOf(const Record& base, const Record& derived) {
  if (&base == &derived || derived.bases.empty()) return &base == &derived;
  if (const Base& only = derived.bases.front(); derived.bases.size() == 1) {
    return only.access == Access::Public && isBaseOf(base, *only.record);
  }
  // Following every path would take exponential time in a chain of diamonds.
  const auto all = closure(derived, [](const Record& record) {
    std::vector<const Record*> bases;
    for (const Base& direct : record.bases) {
      if (direct.access == Access::Public) bases.push_back(direct.record);
    }
    return bases;
  });
  return std::ranges::find(all, &base) != all.end();
}

std::set<const Record*> Hierarchy::topmost(
    const std::function<bool(const Record&)>& hasTrait) const {
  std::unordered_map<const Record*, std::set<const Record*>> sources;
  std::set<const Record*> carriers;
  for (const Record* record : basesFirst_) {
    std::set<const Record*> inherited;
    for (const Base& base : supers(*record)) {
      inherited.insert(sources[base.record].begin(), sources[base.record].end());
    }
    if (inherited.size() > 1) {
      for (const Record* rival : inherited) carriers.erase(rival);
    } else if (inherited.empty() && hasTrait(*record)) {
      inherited.insert(record);
      carriers.insert(record);
    }
    sources[record] = inherited;
  }
  return carriers;
}

}  // namespace cxxtract
