#include "metadata/source/java_imports.h"

namespace cxxtract {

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
  for (const JavaClass* supertype : index_->supertypesOf(type)) addShadows(*supertype, false);
}

bool JavaImports::tryImport(const JavaClassName& name) {
  const std::string simple = name.topLevel();
  // The package's own classes get the simple name first, whichever the file mentions first.
  const bool isOwnName = index_->find({package_, simple}) != nullptr;
  if (shadows_.contains(simple) ||
      packageOf_.try_emplace(simple, isOwnName ? package_ : name.package).first->second !=
          name.package) {
    return false;
  }
  if (name.package != package_ && name.package != "java.lang") {
    imports_.insert(name.package + '.' + simple);
  }
  return true;
}

std::string JavaImports::spell(const SourceText& text) {
  return text.spell([this](const JavaClassName& name) { return !tryImport(name); });
}

}  // namespace cxxtract
