// Chooses how one source file spells each class that it mentions.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/java.h"

namespace cxxtract {

/// The classes of a binding, by their references.
class JavaIndex {
 public:
  explicit JavaIndex(const std::vector<JavaClass>& classes);

  [[nodiscard]] const JavaClass* find(std::string_view reference) const;
  [[nodiscard]] const JavaClass* findCpp(const std::string& cppName) const;
  [[nodiscard]] const std::vector<const JavaClass*>& nestedIn(const JavaClass& outer) const;

 private:
  std::map<JavaCode, const JavaClass*, std::less<>> classes_;
  std::map<std::string, const JavaClass*> byCppName_;
  std::map<const JavaClass*, std::vector<const JavaClass*>> nested_;
};

class JavaImports {
 public:
  JavaImports(const JavaIndex& index, const JavaClass& topLevel);

  /// Replaces the class references, importing what it can.
  std::string spell(std::string_view code);
  [[nodiscard]] const std::set<std::string>& imports() const { return imports_; }

 private:
  void addShadows(const JavaClass& type, bool isInFile);
  std::string spellClass(const JavaClassName& name);

  const JavaIndex* index_;
  std::string package_;
  std::set<const JavaClass*> visited_;
  std::set<std::string> shadows_;  // nested classes and fields, declared or inherited
  std::map<std::string, std::string> packageOf_;  // by simple name
  std::set<std::string> imports_;
};

}  // namespace cxxtract
