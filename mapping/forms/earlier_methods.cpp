#include "mapping/forms/earlier_methods.h"

#include <algorithm>
#include <sstream>

#include "mapping/forms/meanings.h"
#include "mapping/forms/member_names.h"

namespace cxxtract {
namespace {

using Candidates = std::multimap<std::string, const Group*>;  // by erasure and meaning

/// Whether javac would choose the first for some calls that the second has taken.
bool captures(const Form& form, const Form& other) {
  // It tries `...` last, so any method that starts with the fixed parameters comes before.
  const bool isVariadic =
      !other.arguments.empty() && other.arguments.back().crossing.java.isVariadic;
  const size_t fixed = other.arguments.size() - (isVariadic ? 1 : 0);
  if (isVariadic ? form.arguments.size() < fixed : form.arguments.size() != fixed) return false;
  for (size_t i = 0; i < fixed; ++i) {
    const bool isSame =
        form.arguments[i].crossing.java.erasure() == other.arguments[i].crossing.java.erasure();
    if (!isSame && !isNarrower(form, other, i)) return false;
  }
  return true;
}

/// The same where only the name of the wider type is left. It may also be the argument's own.
bool isPassedAs(const PlanBuilder& builder, const Form& form, const Argument& argument,
                const std::string& wider) {
  const JavaType& type = argument.crossing.java;
  if (type.erasure().qualified() == wider) return true;
  if (const std::optional<Primitive> primitive = primitiveNamed(wider)) {
    return type.kind == JavaType::Kind::Primitive && type.dimensions == 0 &&
           type.primitive > Primitive::Boolean && type.primitive < *primitive;
  }
  const Parameter* parameter = form.parameterOf(argument);
  const Record* record = parameter != nullptr ? parameter->type->target().record : nullptr;
  if (record == nullptr || argument.crossing.sort != Sort::Object) return false;
  return wider.ends_with("Like") ||
         std::ranges::any_of(Hierarchy::ancestors(*record), [&](const Record* base) {
           return builder.names.has(*base) && builder.names.of(*base).qualified() == wider;
         });
}

bool isRivalOf(const MemberScope& scope, const Group& group, const EarlierMethod& earlier) {
  const bool isStatic = earlier.group != nullptr && earlier.group->isStatic();
  // An interface does not inherit static methods.
  if (earlier.scope != &scope && (group.isStatic() || isStatic)) return false;
  if (earlier.erasure == group.form().erasure()) return !continues(scope, group, earlier);
  return earlier.group != nullptr && !earlier.meaning->isRemoved &&
         earlier.group->form().operation != group.form().operation &&
         captures(group.form(), earlier.group->form());
}

/// A rule that renames wins over the name that a declaration had.
bool mayKeep(const PlanBuilder& builder, const Group& group, const std::string& name) {
  const Operation& operation = group.operation();
  const bool isRenamed =
      builder.inputs.rules.of(operation.declaration).rename ||
      (operation.function != nullptr && !operation.function->requestedName.empty());
  return !isRenamed || (name + '_').starts_with(operation.name + '_') ||
         (group.twinOf && name == operation.name + "Bytes");
}

}  // namespace

bool isNarrower(const Form& form, const Form& other, size_t index) {
  const JavaType& type = form.arguments[index].crossing.java;
  const JavaType& wider = other.arguments[index].crossing.java;
  if (type.dimensions > 0 || wider.dimensions > 0 || type.kind != wider.kind) return false;
  if (type.kind == JavaType::Kind::Primitive) {
    return type.primitive > Primitive::Boolean && type.primitive < wider.primitive;
  }
  if (form.style.breaksTie && other.style.isConvenient && form.arguments[index].crossing.asType) {
    return true;
  }
  const auto classOf = [&](const Form& overload) -> const Record* {
    const Argument& argument = overload.arguments[index];
    const Parameter* parameter = overload.parameterOf(argument);
    const bool isObject = parameter != nullptr && argument.crossing.sort == Sort::Object;
    return isObject ? parameter->type->target().record : nullptr;
  };
  const Record* own = classOf(form);
  const Record* base = classOf(other);
  if (own == nullptr || base == nullptr || own == base) return false;
  // A class that converts to another is among the `…Like` of that one.
  return other.style.isConvenient ? !form.style.isConvenient : Hierarchy::isBaseOf(*base, *own);
}

EarlierMethods::EarlierMethods(const PlanBuilder& builder, MemberScopes& scopes)
    : builder_(&builder) {
  const NameLock& earlier = builder.ledger.earlier();
  if (earlier.empty()) return;
  findProtected(scopes);
  for (const MemberScope& scope : scopes.all()) {
    match(builder, scope);
    if (scope.record == nullptr || !earlier.contains(scope.name.qualified())) continue;
    const std::vector<const Record*> family = Hierarchy::ancestors(*scope.record);
    for (const Record* one : family) {
      for (const Record* other : family) {
        const MemberScope* relative = scopes.find(*other);
        if (one != other && relative != nullptr) {
          relatives_[scopes.find(*one)].emplace(relative->name, relative);
        }
      }
    }
  }
}

void EarlierMethods::findProtected(MemberScopes& scopes) {
  std::map<std::string, std::string> subclasses;  // simple names, by the class around each
  for (const auto& [java, meaning] : builder_->ledger.earlier()) {
    const size_t dot = java.rfind('.');
    if (meaning.cpp == "generated Subclass") subclasses[java.substr(0, dot)] = java.substr(dot + 1);
  }
  for (const MemberScope& scope : scopes.all()) {
    const auto subclass = subclasses.find(scope.name.qualified());
    if (scope.record == nullptr || subclass == subclasses.end()) continue;
    const JavaClassName owner = scope.name.nested(subclass->second);
    for (const EarlierMethod& method : earlierMethodsOf(builder_->ledger, owner, scope)) {
      for (const Record* base : Hierarchy::ancestors(*scope.record)) {
        protected_[scopes.find(*base)].emplace(method.name, method);
      }
    }
  }
}

void EarlierMethods::match(const PlanBuilder& builder, const MemberScope& scope) {
  std::vector<EarlierMethod> lines = earlierMethodsOf(builder.ledger, scope.name, scope);
  if (lines.empty()) return;
  Candidates exact;
  for (const Group& group : scope.groups) {
    exact.emplace(group.form().erasure() + meaningOf(scope, group), &group);
  }
  const auto tie = [&](EarlierMethod& method, const Candidates& candidates,
                       const std::string& meaning) {
    // Templates that only a constraint tells apart have one meaning, and take its names in turn.
    for (auto [each, end] = candidates.equal_range(method.erasure + meaning); each != end; ++each) {
      const bool isBetter = method.group == nullptr ||
                            (byGroup_.contains(method.group) && !byGroup_.contains(each->second));
      if (isBetter && mayKeep(builder, *each->second, method.name)) method.group = each->second;
    }
    if (method.group != nullptr) byGroup_[method.group].push_back(&method);
  };

  std::vector<EarlierMethod*> gone;
  for (EarlierMethod& line : lines) {
    EarlierMethod& method = all_.emplace_back(std::move(line));
    byName_[&scope].emplace(method.name, &method);
    tie(method, exact, method.meaning->cpp);
    if (method.group == nullptr) gone.push_back(&method);
  }
  if (gone.empty()) return;
  std::erase_if(gone, [declared = declaredMeanings(scope)](const EarlierMethod* method) {
    return declared.contains(method->meaning->cpp);
  });

  Candidates loose;
  for (const Group& group : scope.groups) {
    if (byGroup_.contains(&group)) continue;
    loose.emplace(group.form().erasure() + looseMeaning(meaningOf(scope, group), nullptr), &group);
  }
  for (EarlierMethod* method : gone) {
    tie(*method, loose, looseMeaning(method->meaning->cpp, nullptr));
  }
}

std::vector<std::string> EarlierMethods::namesOf(const Group& group) const {
  std::vector<std::string> names;
  const auto found = byGroup_.find(&group);
  if (found == byGroup_.end()) return names;
  for (const bool isRemoved : {false, true}) {
    for (const EarlierMethod* method : found->second) {
      if (method->meaning->isRemoved == isRemoved) names.push_back(method->name);
    }
    if (!names.empty()) break;
  }
  return names;
}

const EarlierMethod* EarlierMethods::rivalOf(const MemberScope& scope, const Group& group,
                                             const std::string& name) const {
  if (const auto own = byGroup_.find(&group);
      own != byGroup_.end() && std::ranges::count(own->second, name, &EarlierMethod::name) > 0) {
    return nullptr;
  }
  const auto rivalIn = [&](const MemberScope* where) -> const EarlierMethod* {
    const auto methods = byName_.find(where);
    if (methods == byName_.end()) return nullptr;
    for (auto [each, end] = methods->second.equal_range(name); each != end; ++each) {
      if (isRivalOf(scope, group, *each->second)) return each->second;
    }
    return nullptr;
  };
  // An override adds no signature to its class, so its base has answered for the name.
  const Function* function = group.operation().function;
  if (function != nullptr && !function->overrides.empty()) {
    const EarlierMethod* rival = rivalIn(&scope);
    return rival != nullptr && rival->erasure == group.form().erasure() ? rival : nullptr;
  }
  if (const EarlierMethod* rival = rivalIn(&scope)) return rival;
  if (const auto relatives = relatives_.find(&scope); relatives != relatives_.end()) {
    for (const auto& [unused, relative] : relatives->second) {
      if (const EarlierMethod* rival = rivalIn(relative)) return rival;
    }
  }
  if (const auto methods = protected_.find(&scope);
      methods != protected_.end() && !group.isStatic()) {
    for (auto [each, end] = methods->second.equal_range(name); each != end; ++each) {
      if (takesCallsOf(*builder_, scope, group.form(), each->second)) return &each->second;
    }
  }
  return nullptr;
}

std::vector<EarlierMethod> earlierMethodsOf(const NameLedger& ledger, const JavaClassName& owner,
                                            const MemberScope& scope) {
  std::vector<EarlierMethod> methods;
  for (const auto& [java, meaning] : ledger.earlierMembersOf(owner)) {
    const size_t start = java.find(kMemberMark) + 1;
    const size_t end = java.find('(');
    if (end == std::string::npos) continue;
    methods.push_back({&java, &meaning, &scope, java.substr(start, end - start), java.substr(end)});
  }
  return methods;
}

bool standsInFor(const std::string& meaning, const EarlierMethod& earlier) {
  const auto callIn = [family = Hierarchy::ancestors(*earlier.scope->record)](std::string call) {
    const auto owner = std::ranges::max_element(family, {}, [&](const Record* record) {
      return call.starts_with(record->qualifiedName + "::") ? record->qualifiedName.size() : 0;
    });
    return looseMeaning(std::move(call), *owner);
  };
  return callIn(meaning) == callIn(earlier.meaning->cpp);
}

bool takesCallsOf(const PlanBuilder& builder, const MemberScope& scope, const Form& form,
                  const EarlierMethod& earlier) {
  if (standsInFor(meaningOf(scope, form), earlier)) return false;
  if (form.erasure() == earlier.erasure) return true;
  if (earlier.meaning->isRemoved || form.arguments.empty()) return false;
  std::vector<std::string> types;
  std::istringstream list(earlier.erasure.substr(1, earlier.erasure.size() - 2));
  for (std::string type; std::getline(list, type, ',');) types.push_back(type);
  return std::ranges::equal(form.arguments, types, [&](const Argument& argument, auto& type) {
    return isPassedAs(builder, form, argument, type);
  });
}

bool continues(const MemberScope& scope, const Group& group, const EarlierMethod& earlier) {
  if (scope.record == nullptr || earlier.scope->record == nullptr) return false;
  const std::string call = looseMeaning(meaningOf(scope, group), scope.record);
  const auto isCallIn = [&](const Record* owner) {
    return looseMeaning(earlier.meaning->cpp, owner) == call;
  };
  if (earlier.scope == &scope) {
    // The class had the method from one of several bases.
    return isVirtual(group.form()) && earlier.group == nullptr &&
           std::ranges::any_of(Hierarchy::ancestors(*scope.record), [&](const Record* base) {
             return base != scope.record && isCallIn(base);
           });
  }
  if (!isCallIn(earlier.scope->record)) return false;
  if (Hierarchy::isBaseOf(*scope.record, *earlier.scope->record)) {
    return earlier.group == nullptr || canOverride(earlier.group->form(), group.form());
  }
  const Function* function = group.operation().function;
  return Hierarchy::isBaseOf(*earlier.scope->record, *scope.record) &&
         (earlier.group == nullptr || isVirtual(earlier.group->form()) ||
          (function != nullptr && function->isInherited) ||
          group.operation().naming == Operation::Naming::Fixed);
}

}  // namespace cxxtract
