#include "metadata/source/java_imports.h"

namespace cxxtract {

JavaIndex::JavaIndex(const std::vector<JavaClass>& classes) {
  for (const JavaClass& type : classes) {
    classes_.emplace(type.name.code(), &type);
    if (!type.cppName.empty()) byCppName_.emplace(type.cppName, &type);
    nested_[&type];
  }
  for (const JavaClass& type : classes) {
    const size_t dot = type.name.path.rfind('.');
    if (dot == std::string::npos) continue;
    nested_[find(javaClass(type.name.package, type.name.path.substr(0, dot)))].push_back(&type);
  }
}

const JavaClass* JavaIndex::find(std::string_view reference) const {
  const auto found = classes_.find(reference);
  return found == classes_.end() ? nullptr : found->second;
}

const JavaClass* JavaIndex::findCpp(const std::string& cppName) const {
  const auto found = byCppName_.find(cppName);
  return found == byCppName_.end() ? nullptr : found->second;
}

const std::vector<const JavaClass*>& JavaIndex::nestedIn(const JavaClass& outer) const {
  return nested_.at(&outer);
}

JavaImports::JavaImports(const JavaIndex& index, const JavaClass& topLevel)
    : index_(&index), package_(topLevel.name.package) {
  packageOf_[topLevel.name.path] = package_;
  addShadows(topLevel, true);
}

void JavaImports::addShadows(const JavaClass& type, bool isInFile) {
  if (!visited_.insert(&type).second && !isInFile) return;
  for (const JavaField& field : type.fields) shadows_.insert(field.name);
  for (const JavaClass* nested : index_->nestedIn(type)) {
    shadows_.insert(nested->name.simple());
    if (isInFile) addShadows(*nested, true);
  }
  for (const auto* supertypes : {&type.extends, &type.implements}) {
    for (const JavaCode& supertype : *supertypes) {
      if (const JavaClass* bound = index_->find(classesIn(supertype).front())) {
        addShadows(*bound, false);
      }
    }
  }
}

std::string JavaImports::spellClass(const JavaClassName& name) {
  const std::string simple = name.topLevel();
  // The package's own classes get the simple name first, whichever the file mentions first.
  const bool isOwnName = index_->find(javaClass(package_, simple)) != nullptr;
  if (shadows_.contains(simple) ||
      packageOf_.try_emplace(simple, isOwnName ? package_ : name.package).first->second !=
          name.package) {
    return name.package + '.' + name.path;
  }
  if (name.package != package_ && name.package != "java.lang") {
    imports_.insert(name.package + '.' + simple);
  }
  return name.path;
}

std::string JavaImports::spell(std::string_view code) {
  std::string text;
  size_t done = 0;
  for (const std::string_view reference : classesIn(code)) {
    const auto start = static_cast<size_t>(reference.data() - code.data());
    text += code.substr(done, start - done);
    text += spellClass(classNameOf(reference));
    done = start + reference.size();
  }
  return text += code.substr(done);
}

}  // namespace cxxtract
