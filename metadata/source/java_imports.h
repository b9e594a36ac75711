// Chooses how one source file spells each class that it mentions.
#pragma once

#include <map>
#include <set>
#include <string>

#include "metadata/names/java_index.h"
#include "metadata/names/source_text.h"

namespace cxxtract {

class JavaImports {
 public:
  JavaImports(const JavaIndex& index, const JavaClass& topLevel);

  /// Imports what it can, and gives any other class its package.
  std::string spell(const SourceText& text);
  [[nodiscard]] const std::set<std::string>& imports() const { return imports_; }

 private:
  void addShadows(const JavaClass& type, bool isInFile);
  bool tryImport(const JavaClassName& name);

  const JavaIndex* index_;
  std::string package_;
  std::set<const JavaClass*> visited_;
  std::set<std::string> shadows_;  // nested classes and fields, declared or inherited
  std::map<std::string, std::string> packageOf_;  // by simple name
  std::set<std::string> imports_;
};

}  // namespace cxxtract
