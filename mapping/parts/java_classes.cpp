#include "mapping/parts/java_classes.h"

#include <utility>

namespace cxxtract {

JavaClass& JavaClasses::add(const JavaClassName& name) {
  JavaClass& type = classes_.emplace_back();
  type.name = name;
  return type;
}

void JavaClasses::defer(const JavaClassName& name, std::function<void()> build) {
  const auto [entry, isNew] = deferred_.try_emplace(name);
  if (isNew) entry->second = std::move(build);
}

void JavaClasses::demand(const JavaClassName& name) {
  const auto found = deferred_.find(name);
  if (found != deferred_.end() && found->second) std::exchange(found->second, nullptr)();
}

std::vector<JavaClass> JavaClasses::take() {
  // Building one adds more, so no iterator would last.
  size_t scanned = 0;
  while (scanned < classes_.size()) {
    const JavaClass& type = classes_[scanned++];
    if (const auto outer = type.name.outer()) demand(*outer);
    std::vector<JavaClassName> wanted;
    for (const JavaClassName* name : mentionsOf(type)) {
      if (deferred_.contains(*name)) wanted.push_back(*name);
    }
    for (const JavaClassName& name : wanted) demand(name);
  }
  return {std::make_move_iterator(classes_.begin()), std::make_move_iterator(classes_.end())};
}

}  // namespace cxxtract
