#include "mapping/type_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "mapping/mapping.h"
#include "mapping/spelling.h"

namespace cxxtract {
namespace {

// A class file's name holds those of all the classes around it, and must fit in 255 bytes.
constexpr size_t kLongestName = 100;
constexpr size_t kLongestPath = 180;

std::string qualified(const JavaClassName& outer, const std::string& name) {
  return fmt::format("{}.{}{}{}", outer.package, outer.path, outer.path.empty() ? "" : ".", name);
}

/// An alias inside a class can name a type only where nesting it there makes no cycle.
const Alias* shortestAlias(const Record& record, bool isBase) {
  const Alias* best = nullptr;
  const auto rank = [](const Alias* alias) {
    return std::tuple(alias->parent != nullptr, alias->skip.has_value(), alias->name.size());
  };
  for (const Alias* alias : record.aliases) {
    bool fits = alias->parent == nullptr || !isBase;
    for (const Record* outer = alias->parent; outer != nullptr; outer = outer->parent) {
      fits = fits && outer->templateName.empty() && outer != &record && !outer->skip;
    }
    if (fits && (best == nullptr || rank(alias) < rank(best))) best = alias;
  }
  return best;
}

}  // namespace

std::string defaultPackage(const std::string& header) {
  std::string stem = std::filesystem::path(replaced(header, ">", "")).stem().string();
  std::string name = identifierFrom(lowerCase(isUtf8(stem) ? stem : "binding"));
  if (name.empty()) name = "binding";
  if (name[0] >= '0' && name[0] <= '9') name.insert(0, "_");
  return isValidPackage(name) ? name : name + '_';
}

bool isValidPackage(const std::string& name) {
  if ((name + '.').starts_with("java.") || name == "org.cxxtract" || !isUtf8(name)) return false;
  for (size_t start = 0; start <= name.size();) {
    const size_t end = std::min(name.find('.', start), name.size());
    if (!isJavaIdentifier(name.substr(start, end - start))) return false;
    start = end + 1;
  }
  return true;
}

TypeNames::TypeNames(const Api& api, const RuleBook& rules, const Imports& imports,
                     std::string rootPackage)
    : rules_(&rules), imports_(&imports), rootPackage_(std::move(rootPackage)) {
  std::set<const Record*> bases;
  std::vector<const Declaration*> types;
  for (const Record& record : api.records) {
    for (const Base& base : record.bases) bases.insert(base.record);
  }
  for (const Record& record : api.records) {
    wishFor(record, bases.contains(&record), api.compilation.language);
    types.push_back(&record);
  }
  for (const Enum& enumeration : api.enums) {
    wishes_[&enumeration] = {&enumeration, rules.nameOf(enumeration), true};
    types.push_back(&enumeration);
  }
  for (const Function& function : api.functions) packageOf(function.namespaces);
  for (const Variable& variable : api.variables) packageOf(variable.namespaces);

  std::set<std::string> simpleNames;
  for (const Declaration* type : types) {
    const Wish& wish = wishes_.at(type);
    const std::string package = packageOf(wish.home->namespaces);
    if (wish.isReal && wish.home->parent == nullptr)
      wished_.insert(qualified({package}, wish.name));
    hasRepeatedName_ = !simpleNames.insert(wish.name).second || hasRepeatedName_;
  }
  std::ranges::stable_sort(types, {}, [&](const Declaration* type) {
    return std::pair(type->origin != Origin::Own, !wishes_.at(type).isReal);
  });
  for (const Declaration* type : types) name(*type);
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
  } else if (const Alias* alias =
                 isSpecialisation || isTag ? shortestAlias(record, isBase) : nullptr) {
    wish = {alias, alias->name, true};
  } else if (isSpecialisation) {
    wish = {&record, typeWords(*record.type), false};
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
  std::string part = namespaces.back();
  while (isJavaKeyword(part) || !taken_.insert(lowerCase(qualified(outer, part))).second)
    part += '_';
  return packages_[namespaces] = qualified(outer, part);
}

void TypeNames::name(const Declaration& type) {
  if (const JavaClass* imported = imports_->find(type)) names_[&type] = imported->name;
  if (names_.contains(&type)) return;
  const Wish& wish = wishes_.at(&type);
  JavaClassName outer{packageOf(wish.home->namespaces)};
  if (const Record* parent = wish.home->parent;
      parent != nullptr && imports_->find(*parent) == nullptr) {
    name(*parent);
    outer = of(*parent);
  }
  if (wish.isReal) wished_.erase(qualified(outer, wish.name));
  names_[&type] = invent(outer, wish.name.empty() ? "Unnamed" : wish.name);
}

bool TypeNames::isTaken(const JavaClassName& outer, const std::string& name) const {
  // A class named like the package is usable only while no code has to spell that package.
  const bool hidesRoot = hasRepeatedName_ && hidesPackage(name);
  const bool repeatsOuter = ('.' + outer.path + '.').find('.' + name + '.') != std::string::npos;
  return isReservedForClasses(name) || hidesRoot || repeatsOuter ||
         wished_.contains(qualified(outer, name)) ||
         taken_.contains(lowerCase(qualified(outer, name)));
}

JavaClassName TypeNames::invent(const JavaClassName& outer, const std::string& wish) {
  const size_t room = kLongestPath - std::min(kLongestPath, outer.path.size());
  std::string name = shortened(wish, std::min(kLongestName, room));
  while (isTaken(outer, name)) name += '_';
  taken_.insert(lowerCase(qualified(outer, name)));
  return {outer.package, outer.path.empty() ? name : outer.path + '.' + name};
}

bool TypeNames::hidesPackage(const std::string& name) const {
  return name == "java" || name == "org" || name == rootPackage_.substr(0, rootPackage_.find('.'));
}

}  // namespace cxxtract
