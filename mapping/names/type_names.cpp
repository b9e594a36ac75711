#include "mapping/names/type_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "mapping/inputs/identifiers.h"
#include "mapping/inputs/wrappers.h"
#include "mapping/names/packages.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

// A class file's name holds those of all the classes around it, and must fit in 255 bytes.
constexpr size_t kLongestName = 100;
constexpr size_t kLongestPath = 180;

JavaClassName within(const JavaClassName& outer, const std::string& name) {
  return {outer.package, outer.path.empty() ? name : outer.path + '.' + name};
}

std::string qualified(const JavaClassName& outer, const std::string& name) {
  return outer.package + '.' + within(outer, name).path;
}

/// An alias inside a class can name a type only where nesting it there makes no cycle.
bool canName(const Alias& alias, const Record& record, bool isBase) {
  bool fits = alias.parent == nullptr || !isBase;
  for (const Record* outer = alias.parent; outer != nullptr; outer = outer->parent) {
    fits = fits && outer->templateName.empty() && outer != &record && !outer->skip;
  }
  return fits;
}

std::pair<std::string, std::string> splitAtLastDot(const std::string& name) {
  const size_t dot = name.rfind('.');
  return {name.substr(0, dot), name.substr(dot + 1)};
}

/// A namespace stays the same one when it gains an alias.
std::vector<std::string> declaredPathOf(const std::vector<std::string>& known, const Api& api) {
  for (auto end = known.end(); end != known.begin(); --end) {
    const auto aliased = api.aliasedNamespaces.find({known.begin(), end});
    if (aliased == api.aliasedNamespaces.end()) continue;
    std::vector<std::string> declared = aliased->second;
    declared.insert(declared.end(), end, known.end());
    return declared;
  }
  return known;
}

/// An iterator's `reference` or `value_type` tells of the iterator, and is nobody's name for a
/// type.
bool describesIterator(const Alias& alias, const Api& api) {
  if (alias.parent == nullptr || (alias.name != "reference" && alias.name != "value_type")) {
    return false;
  }
  return std::ranges::any_of(api.aliases, [&](const Alias& other) {
    return other.parent == alias.parent && other.name == "iterator_category";
  });
}

const Alias* shortestAlias(const Api& api, const Record& record, bool isBase) {
  const Alias* best = nullptr;
  const auto rank = [&](const Alias* alias) {
    const bool isAside = alias->namespaces.size() > record.namespaces.size();
    return std::tuple(alias->parent != nullptr, alias->skip.has_value(), isAside,
                      alias->name.size());
  };
  for (const Alias* alias : record.aliases) {
    if (canName(*alias, record, isBase) && !describesIterator(*alias, api) &&
        (best == nullptr || rank(alias) < rank(best)))
      best = alias;
  }
  return best;
}

/// C code knows `enum _format` by its typedef.
std::string typedefNameOf(const Api& api, const Enum& enumeration) {
  const Alias* first = nullptr;
  for (const Alias& alias : api.aliases) {
    if (alias.type != enumeration.type) continue;
    if (first == nullptr || alias.name == enumeration.name) first = &alias;
  }
  return first == nullptr ? enumeration.name : first->name;
}

}  // namespace

TypeNames::TypeNames(const Api& api, const RuleBook& rules, const Imports& imports,
                     NameLedger& ledger, std::string rootPackage)
    : api_(&api),
      rules_(&rules),
      imports_(&imports),
      ledger_(&ledger),
      rootPackage_(std::move(rootPackage)) {
  reserveLockedNames();
  std::set<const Record*> bases;
  std::vector<const Declaration*> types;
  for (const Record& record : api.records) {
    if (record.isInferred) continue;  // it must not change the names of the others
    for (const Base& base : record.bases) {
      for (const Record* named = base.record; named != nullptr; named = named->parent) {
        bases.insert(named);
      }
    }
  }
  for (const Record& record : api.records) {
    wishFor(record, bases.contains(&record), api.compilation.language);
    types.push_back(&record);
  }
  for (const Enum& enumeration : api.enums) {
    const bool isTag = api.compilation.language == Language::C && !rules.of(&enumeration).rename;
    wishes_[&enumeration] = {&enumeration,
                             isTag ? typedefNameOf(api, enumeration) : rules.nameOf(enumeration),
                             true,
                             rules.of(&enumeration).rename.has_value(),
                             {enumeration.parent}};
    types.push_back(&enumeration);
  }

  std::set<std::string> simpleNames = otherSimpleNames(api);
  for (const Declaration* type : types) {
    const Wish& wish = wishes_.at(type);
    const std::string package = packageOf(wish.home->namespaces);
    if (wish.isReal && wish.home->parent == nullptr)
      wished_.insert(qualified({package}, wish.name));
    spellsPackages_ = !simpleNames.insert(wish.name).second || spellsPackages_;
  }
  std::ranges::stable_sort(types, {}, [&](const Declaration* type) {
    return std::pair(type->origin != Origin::Own, !wishes_.at(type).isReal);
  });
  for (const Declaration* type : types) name(*type);
}

void TypeNames::reserveLockedNames() {
  if (!ledger_->isLocked()) return;
  for (const auto& [java, meaning] : ledger_->earlier()) {
    if (ledger_->isLockedType(java)) {
      taken_.insert(lowerCase(java));
    } else if (meaning.cpp.starts_with(kNamespaceMark)) {
      folders_.insert(lowerCase(java));
      packageNames_.insert(java);
    }
  }
}

/// The names that can hide a type in the generated code. It also names the members' packages.
std::set<std::string> TypeNames::otherSimpleNames(const Api& api) {
  std::set<std::string> names{"Known", "Subclass", "Unlisted"};
  std::set<std::string> withGlobals;
  for (const Function& function : api.functions) {
    const std::string package = packageOf(function.namespaces);
    if (!function.isNeighbour &&
        (function.kind == Function::Kind::Free || function.parent == nullptr))
      withGlobals.insert(package);
  }
  for (const Variable& variable : api.variables) {
    const std::string package = packageOf(variable.namespaces);
    if (variable.parent == nullptr) withGlobals.insert(package);
    if (variable.constant) names.insert(rules_->nameOf(variable));
  }
  for (const Enum& enumeration : api.enums) {
    for (const Enumerator& constant : enumeration.enumerators)
      names.insert(rules_->nameOf(constant));
  }
  spellsPackages_ = withGlobals.size() > 1;
  return names;
}

/// In Java, `Outer.Name.create()` would mean the constant.
bool TypeNames::isConstantOf(const Record& outer, const std::string& name) const {
  return std::ranges::any_of(Hierarchy::ancestors(outer), [&](const Record* record) {
    return std::ranges::any_of(record->variables, [&](const Variable* variable) {
      if (!variable->constant || variable->access != Access::Public) return false;
      // A constant with a forbidden name gains an underscore, as the type would.
      const std::string constant = rules_->nameOf(*variable);
      const bool isForbidden = isJavaKeyword(constant) || hidesPackage(constant);
      return name == constant || (isForbidden && name == constant + '_');
    });
  });
}

void TypeNames::wishFor(const Record& record, bool isBase, Language language) {
  Wish wish{&record, record.name, true};
  const bool isSpecialisation = !record.templateName.empty();
  // C code knows `struct z_stream_s` by its typedef.
  const bool isTag =
      language == Language::C && std::ranges::none_of(record.aliases, [&](const Alias* alias) {
        return alias->name == record.name;
      });
  if (const auto& rename = rules_->of(&record).rename) {
    wish.name = *rename;
  } else if (!record.requestedName.empty()) {
    wish.name = record.requestedName;
  } else if (isMereFunction(record)) {
    // Its alias names the functional interface.
    wish = {&record, typeWords(*record.type), false};
  } else if (const Alias* alias =
                 isSpecialisation || isTag ? shortestAlias(*api_, record, isBase) : nullptr) {
    wish = {alias, alias->name, true};
  } else if (isSpecialisation) {
    wish = {&record, typeWords(*record.type), false};
  }
  wish.isUsers = rules_->of(&record).rename || !record.requestedName.empty();
  wish.possibleOuters = {record.parent};
  for (const Alias* alias : record.aliases) {
    if ((isSpecialisation || isTag) && canName(*alias, record, isBase))
      wish.possibleOuters.push_back(alias->parent);
  }
  wishes_[&record] = wish;
}

std::string TypeNames::packageOf(const std::vector<std::string>& namespaces) {
  if (namespaces.empty()) return rootPackage_;
  if (const auto known = packages_.find(namespaces); known != packages_.end()) return known->second;
  const std::string lastPart = rootPackage_.substr(rootPackage_.rfind('.') + 1);
  if (namespaces.size() == 1 && lowerCase(namespaces[0]) == lowerCase(lastPart))
    return rootPackage_;
  const JavaClassName outer{packageOf({namespaces.begin(), namespaces.end() - 1})};
  const std::vector<std::string> declared = declaredPathOf(namespaces, *api_);
  const std::string meaning = fmt::format("{}{}", kNamespaceMark, fmt::join(declared, "::"));
  std::optional<std::string> package =
      ledger_->lockedFor(meaning, [](const std::string&) { return true; });
  if (package && declared != namespaces) {
    // It may be locked inside the packages that its alias leaves out.
    packageOf({declared.begin(), declared.end() - 1});
  } else if (!package) {
    std::string part = javaSpelling(namespaces.back());
    while (isJavaKeyword(part) || ledger_->locks(qualified(outer, part)) ||
           !folders_.insert(lowerCase(qualified(outer, part))).second)
      part += '_';
    package = qualified(outer, part);
  }
  packageNames_.insert(*package);
  ledger_->give(*package, meaning);
  return packages_[namespaces] = *package;
}

std::optional<JavaClassName> TypeNames::lockedName(const std::string& meaning, const Wish& wish) {
  std::optional<JavaClassName> kept;
  const auto fits = [&](const std::string& java) {
    if (!ledger_->isLockedType(java)) return false;
    const auto [around, simple] = splitAtLastDot(java);
    if (wish.isUsers && !(simple + '_').starts_with(javaSpelling(wish.name) + '_')) return false;
    if (!ledger_->isLockedType(around)) {
      if (isIllegal({around}, simple)) return false;
      kept = {around, simple};
      return true;
    }
    for (const Record* outer : wish.possibleOuters) {
      if (outer == nullptr || imports_->find(*outer) != nullptr) continue;
      name(*outer);
      if (of(*outer).qualified() != around) continue;
      if (isIllegal(of(*outer), simple) || isConstantOf(*outer, simple)) return false;
      kept = of(*outer).nested(simple);
      return true;
    }
    return false;
  };
  const std::optional<std::string> java = ledger_->lockedFor(meaning, fits);
  return java && fits(*java) ? kept : std::nullopt;
}

void TypeNames::name(const Declaration& type) {
  if (const ImportedClass* imported = imports_->find(type)) names_[&type] = imported->name;
  if (names_.contains(&type)) return;
  const Wish& wish = wishes_.at(&type);
  const std::string meaning = ledger_->distinct("", type.qualifiedName);
  const std::optional<JavaClassName> locked = lockedName(meaning, wish);
  names_[&type] = locked ? *locked : wishedName(wish);
  ledger_->give(of(type).qualified(), meaning);
}

JavaClassName TypeNames::wishedName(const Wish& wish) {
  JavaClassName outer{packageOf(wish.home->namespaces)};
  if (const Record* parent = wish.home->parent;
      parent != nullptr && imports_->find(*parent) == nullptr) {
    name(*parent);
    outer = of(*parent);
  }
  if (wish.isReal) wished_.erase(qualified(outer, wish.name));
  std::string wanted = wish.name.empty() ? "Unnamed" : wish.name;
  if (const Record* parent = wish.home->parent) {
    while (isConstantOf(*parent, wanted) || isTaken(outer, wanted)) wanted += '_';
  }
  return freeName(outer, wanted);
}

bool TypeNames::isIllegal(const JavaClassName& outer, const std::string& name) const {
  // A class named like the package is usable only while no code has to spell that package.
  const bool hidesRoot = spellsPackages_ && hidesPackage(name);
  const bool repeatsOuter = ('.' + outer.path + '.').find('.' + name + '.') != std::string::npos;
  return isReservedForClasses(name) || hidesRoot || repeatsOuter;
}

bool TypeNames::isTaken(const JavaClassName& outer, const std::string& name) const {
  return isIllegal(outer, name) || wished_.contains(qualified(outer, name)) ||
         packageNames_.contains(qualified(outer, name)) ||
         taken_.contains(lowerCase(qualified(outer, name)));
}

JavaClassName TypeNames::invent(const JavaClassName& outer, const std::string& wish,
                                const std::string& meaning) {
  const std::string place = qualified(outer, "");
  const std::string distinct =
      ledger_->distinct(place, meaning.empty() ? "generated " + wish : meaning);
  const auto locked = ledger_->lockedFor(distinct, [&](const std::string& java) {
    const auto [around, simple] = splitAtLastDot(java);
    return around + '.' == place && ledger_->isLockedType(java) && !isIllegal(outer, simple);
  });
  JavaClassName name =
      locked ? within(outer, splitAtLastDot(*locked).second) : freeName(outer, wish);
  ledger_->give(name.qualified(), distinct);
  return name;
}

JavaClassName TypeNames::freeName(const JavaClassName& outer, const std::string& wish) {
  const size_t room = kLongestPath - std::min(kLongestPath, outer.path.size());
  std::string name = shortened(javaSpelling(wish), std::min(kLongestName, room));
  while (isTaken(outer, name)) name += '_';
  taken_.insert(lowerCase(qualified(outer, name)));
  return within(outer, name);
}

bool TypeNames::hidesPackage(const std::string& name) const {
  return name == "java" || name == "org" || name == rootPackage_.substr(0, rootPackage_.find('.'));
}

const std::vector<JavaClassName>& TypeNames::inventOnce(const JavaClassName& outer,
                                                        const std::vector<std::string>& wishes) {
  std::vector<JavaClassName>& nested = inventedIn_[{outer.package, outer.path}];
  if (nested.empty()) {
    for (const std::string& wish : wishes) nested.push_back(invent(outer, wish));
  }
  return nested;
}

}  // namespace cxxtract
