// The classes of a binding, by their Java and C++ names.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/java.h"

namespace cxxtract {

class JavaIndex {
 public:
  explicit JavaIndex(const std::vector<JavaClass>& classes);

  [[nodiscard]] const JavaClass* find(const JavaClassName& name) const;
  [[nodiscard]] const JavaClass* findCpp(const std::string& cppName) const;
  [[nodiscard]] const std::vector<const JavaClass*>& nestedIn(const JavaClass& outer) const;
  /// The direct ones that are in the binding.
  [[nodiscard]] std::vector<const JavaClass*> supertypesOf(const JavaClass& type) const;

 private:
  std::map<JavaClassName, const JavaClass*> classes_;
  std::map<std::string, const JavaClass*> byCppName_;
  std::map<const JavaClass*, std::vector<const JavaClass*>> nested_;
};

}  // namespace cxxtract
