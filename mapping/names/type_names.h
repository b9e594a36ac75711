// The Java packages and names of types.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "contracts/rules/rule_book.h"
#include "mapping/inputs/imports.h"
#include "mapping/names/name_ledger.h"
#include "model/api.h"
#include "model/java.h"

namespace cxxtract {

class TypeNames {
 public:
  /// Names every record and enum of the API, skipped or not.
  TypeNames(const Api& api, const RuleBook& rules, const Imports& imports, NameLedger& ledger,
            std::string rootPackage);

  [[nodiscard]] const JavaClassName& of(const Declaration& type) const { return names_.at(&type); }
  [[nodiscard]] bool has(const Declaration& type) const { return names_.contains(&type); }
  [[nodiscard]] const std::string& rootPackage() const { return rootPackage_; }
  std::string packageOf(const std::vector<std::string>& namespaces);

  /// A name that no C++ type has, near the one wished for. `outer` has an empty path for a
  /// top-level class. `meaning` is what the class stands for, if the wish does not tell.
  JavaClassName invent(const JavaClassName& outer, const std::string& wish,
                       const std::string& meaning = "");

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
    bool isUsers = false;                       // from a rule or --instantiate
    std::vector<const Record*> possibleOuters;  // the classes that it can be nested in
  };

  std::set<std::string> otherSimpleNames(const Api& api);
  void wishFor(const Record& record, bool isBase, Language language);
  void name(const Declaration& type);
  void reserveLockedNames();
  std::optional<JavaClassName> lockedName(const std::string& meaning, const Wish& wish);
  JavaClassName wishedName(const Wish& wish);
  JavaClassName freeName(const JavaClassName& outer, const std::string& wish);
  [[nodiscard]] bool isIllegal(const JavaClassName& outer, const std::string& name) const;
  [[nodiscard]] bool isTaken(const JavaClassName& outer, const std::string& name) const;

  const Api* api_;
  const RuleBook* rules_;
  const Imports* imports_;
  NameLedger* ledger_;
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
