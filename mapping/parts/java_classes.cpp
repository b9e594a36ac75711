#include "mapping/parts/java_classes.h"

#include <utility>

namespace cxxtract {

JavaClass& JavaClasses::add(const JavaClassName& name) {
  JavaClass& type = classes_.emplace_back();
  type.name = name;
  return type;
}

void JavaClasses::defer(const JavaClassName& name, std::function<void()> build) {
  const auto [entry, isNew] = deferred_.try_emplace(name.code());
  if (isNew) entry->second = std::move(build);
}

void JavaClasses::demand(std::string_view reference) {
  const auto found = deferred_.find(reference);
  if (found != deferred_.end() && found->second) std::exchange(found->second, nullptr)();
}

std::vector<JavaClass> JavaClasses::take() {
  // Building one adds more, so no iterator would last.
  size_t scanned = 0;
  while (scanned < classes_.size()) {
    const JavaClass& type = classes_[scanned++];
    if (const size_t dot = type.name.path.rfind('.'); dot != std::string::npos) {
      demand(javaClass(type.name.package, type.name.path.substr(0, dot)));
    }
    std::vector<JavaCode> mentioned;
    for (const std::string_view code : codeIn(type)) {
      for (const std::string_view reference : classesIn(code)) {
        if (deferred_.contains(reference)) mentioned.emplace_back(reference);
      }
    }
    for (const JavaCode& reference : mentioned) demand(reference);
  }
  return {std::make_move_iterator(classes_.begin()), std::make_move_iterator(classes_.end())};
}

}  // namespace cxxtract
