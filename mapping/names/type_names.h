// The Java packages and names of types.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "contracts/rules/rule_book.h"
#include "mapping/inputs/imports.h"
#include "model/api.h"
#include "model/java.h"

namespace cxxtract {

class TypeNames {
 public:
  /// Names every record and enum of the API, skipped or not.
  TypeNames(const Api& api, const RuleBook& rules, const Imports& imports, std::string rootPackage);

  [[nodiscard]] const JavaClassName& of(const Declaration& type) const { return names_.at(&type); }
  [[nodiscard]] bool has(const Declaration& type) const { return names_.contains(&type); }
  [[nodiscard]] const std::string& rootPackage() const { return rootPackage_; }
  std::string packageOf(const std::vector<std::string>& namespaces);

  /// A name that no C++ type has, near the one wished for. `outer` has an empty path for a
  /// top-level class.
  JavaClassName invent(const JavaClassName& outer, const std::string& wish);

  /// Names for the classes nested in `outer`. Asking again gives the first answer.
  const std::vector<JavaClassName>& inventOnce(const JavaClassName& outer,
                                               const std::vector<std::string>& wishes);

  /// Whether a field or parameter of this name would hide a package from the code around it.
  [[nodiscard]] bool hidesPackage(const std::string& name) const;

  [[nodiscard]] bool isConstantOf(const Record& outer, const std::string& name) const;

 private:
  struct Wish {
    const Declaration* home;  // the declaration whose scope it goes in
    std::string name;
    bool isReal;
  };

  std::set<std::string> otherSimpleNames(const Api& api);
  void wishFor(const Record& record, bool isBase, Language language);
  void name(const Declaration& type);
  [[nodiscard]] bool isTaken(const JavaClassName& outer, const std::string& name) const;

  const RuleBook* rules_;
  const Imports* imports_;
  std::string rootPackage_;
  bool spellsPackages_ = false;  // some code must name a class in full
  std::map<std::vector<std::string>, std::string> packages_;
  std::unordered_map<const Declaration*, Wish> wishes_;
  std::unordered_map<const Declaration*, JavaClassName> names_;
  std::set<std::string> taken_;    // qualified, and in lower case, as some file systems see them
  std::set<std::string> folders_;  // the packages, likewise
  std::set<std::string> packageNames_;
  std::map<std::pair<std::string, std::string>, std::vector<JavaClassName>> inventedIn_;
  std::set<std::string> wished_;  // qualified
};

}  // namespace cxxtract
