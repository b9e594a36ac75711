// Collects the plan's Java classes. Some are made only if another one mentions them.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "model/java.h"

namespace cxxtract {

class JavaClasses {
 public:
  /// The reference stays valid.
  JavaClass& add(const JavaClassName& name);

  /// `build` is to add the class. It runs at most once, in `take`.
  void defer(const JavaClassName& name, std::function<void()> build);

  /// Builds the deferred classes that are mentioned, and those that they mention in turn.
  std::vector<JavaClass> take();

 private:
  void demand(const JavaClassName& name);

  std::deque<JavaClass> classes_;
  std::map<JavaClassName, std::function<void()>> deferred_;
};

}  // namespace cxxtract
