#include "metadata/names/java_index.h"

namespace cxxtract {

JavaIndex::JavaIndex(const std::vector<JavaClass>& classes) {
  for (const JavaClass& type : classes) {
    classes_.emplace(type.name, &type);
    if (!type.cppName.empty()) byCppName_.emplace(type.cppName, &type);
    nested_[&type];
  }
  for (const JavaClass& type : classes) {
    if (const auto outer = type.name.outer()) nested_[find(*outer)].push_back(&type);
  }
}

const JavaClass* JavaIndex::find(const JavaClassName& name) const {
  const auto found = classes_.find(name);
  return found == classes_.end() ? nullptr : found->second;
}

const JavaClass* JavaIndex::findCpp(const std::string& cppName) const {
  const auto found = byCppName_.find(cppName);
  return found == byCppName_.end() ? nullptr : found->second;
}

const std::vector<const JavaClass*>& JavaIndex::nestedIn(const JavaClass& outer) const {
  return nested_.at(&outer);
}

std::vector<const JavaClass*> JavaIndex::supertypesOf(const JavaClass& type) const {
  std::vector<const JavaClass*> bound;
  for (const auto* supertypes : {&type.extends, &type.implements}) {
    for (const JavaType& supertype : *supertypes) {
      if (const JavaClass* found = find(supertype.name)) bound.push_back(found);
    }
  }
  return bound;
}

}  // namespace cxxtract
