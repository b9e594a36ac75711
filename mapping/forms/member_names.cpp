#include "mapping/forms/member_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/forms/established_calls.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

using Naming = Operation::Naming;
using Members = std::vector<const Member*>;

bool inherits(const MemberScope& derived, const MemberScope& base) {
  return &derived == &base || (derived.record != nullptr && base.record != nullptr &&
                               Hierarchy::isBaseOf(*base.record, *derived.record));
}

const Group* originOf(const Member* member) {
  return (member->origin != nullptr ? member->origin : member)->group;
}

class Namer {
 public:
  Namer(PlanBuilder& builder, MemberScopes& scopes, const EarlierMethods& earlier)
      : builder_(&builder), scopes_(&scopes), earlier_(&earlier) {
    for (const Record* record : builder.inputs.hierarchy.basesFirst()) {
      if (scopes.find(*record) != nullptr) order_.push_back(&scopes.of(*record));
    }
    for (MemberScope& scope : scopes.all()) {
      if (scope.record == nullptr) order_.push_back(&scope);
      index(scope);
    }
  }

  /// Inferred specialisations choose among the names that all the others have left.
  void nameAll() {
    nameUntilSettled();
    if (std::ranges::any_of(builder_->inputs.api.functions, &Function::isInferred)) {
      established_.emplace(builder_->inputs.hierarchy, *scopes_);
      nameUntilSettled();
    }
  }

 private:
  using Index = std::unordered_map<std::string, std::vector<const MemberScope*>>;

  /// A clash between two bases shows only in their subclass, and changes the bases' names.
  void nameUntilSettled() {
    size_t known = std::string::npos;
    while (known != displaced_.size() + lostNames_.size() + aliased_.size()) {
      known = displaced_.size() + lostNames_.size() + aliased_.size();
      for (MemberScope* scope : order_) name(*scope);
    }
  }

  [[nodiscard]] bool waits(const Group& group) const { return !established_ && isInferred(group); }

  [[nodiscard]] const Group* establishedRival(const Group& group, const std::string& name) const {
    return isInferred(group) ? established_->rivalOf(*scope_, group, name) : nullptr;
  }

  void index(const MemberScope& scope) {
    for (const OperationPtr& operation : scope.operations) {
      if (operation->function != nullptr && operation->function->isInferred) continue;
      if (operation->naming == Naming::Real) realNames_[operation->name].push_back(&scope);
    }
    for (const Group& group : scope.groups) {
      const Operation& operation = group.operation();
      if (group.twinOf || group.form().style.takesArrays || isInferred(group)) continue;
      const std::string signature = operation.name + group.form().erasure();
      if (isConstructor(operation)) {
        constructors_[signature].push_back(&scope);
      } else if (operation.naming == Naming::Real && !group.form().style.isShortcut()) {
        realSignatures_[signature].push_back(&scope);
      }
    }
  }

  static bool isConstructor(const Operation& operation) {
    return operation.naming != Naming::Real && operation.name == "create";
  }

  template <class Test>
  static bool anyWith(const Index& index, const std::string& key, Test test) {
    const auto found = index.find(key);
    return found != index.end() && std::ranges::any_of(found->second, test);
  }

  static bool anyRelative(const Index& index, const std::string& key, const MemberScope& scope) {
    return anyWith(index, key, [&](const MemberScope* other) {
      return inherits(scope, *other) || inherits(*other, scope);
    });
  }

  void inherit(MemberScope& scope) {
    if (scope.record == nullptr) return;
    for (const Base& base : Hierarchy::supers(*scope.record)) {
      for (const auto& [signature, members] : scopes_->of(*base.record).visible) {
        Members& known = scope.visible[signature];
        for (const Member* member : members) {
          if (std::ranges::any_of(known,
                                  [&](auto* m) { return inherits(*m->scope, *member->scope); }))
            continue;
          std::erase_if(known, [&](auto* m) { return inherits(*member->scope, *m->scope); });
          known.push_back(member);
        }
      }
    }
    for (const ImportedClass* base : builder_->inputs.imports.inheritedBy(*scope.record)) {
      for (const ImportedMethod& method : base->methods) imported_.emplace(method.name, &method);
    }
    for (const auto& [signature, members] : scope.visible) {
      for (const Member* member : members) {
        byIdentity_[member->group->identity].push_back(member);
        if (clashesWithImport(*member->group, member->name)) displace(*member);
      }
    }
  }

  /// Where the library's class cannot hide a method of another library's base, the base gives way.
  void displaceNeighbours(const MemberScope& scope) {
    if (scope.record == nullptr || scope.record->isNeighbour) return;
    for (const Group& group : scope.groups) {
      const std::string& name = group.operation().name;
      const auto hidden = scope.visible.find(name + group.form().erasure());
      if (hidden == scope.visible.end() || group.twinOf || group.form().style.isShortcut() ||
          group.operation().naming != Naming::Real || isInferred(group) || mayHide(group, name)) {
        continue;
      }
      for (const Member* member : hidden->second) {
        if (member->scope->record->isNeighbour) displace(*member);
      }
    }
  }

  void name(MemberScope& scope) {
    scope_ = &scope;
    scope.members.clear();
    scope.visible.clear();
    taken_.clear();
    byIdentity_.clear();
    imported_.clear();
    inherit(scope);
    displaceNeighbours(scope);

    // An override must have its base's name, so those choose first.
    std::vector<std::string> names(scope.groups.size());
    for (size_t i = 0; i < names.size(); ++i) names[i] = redeclare(scope.groups[i]);
    for (size_t i = 0; i < names.size(); ++i) {
      const Group& group = scope.groups[i];
      if (!names[i].empty() || waits(group)) continue;
      names[i] = lockedName(group);
      if (names[i].empty() && !(group.twinOf && names[*group.twinOf].empty())) {
        names[i] =
            freeName(group, group.twinOf ? names[*group.twinOf] + "Bytes" : group.operation().name);
      }
      if (!names[i].empty()) add(group, names[i]);
    }
    for (size_t i = 0; i < names.size(); ++i) {
      const Group& group = scope.groups[i];
      if (waits(group)) continue;
      bool hasAlias = false;
      for (std::string name; !(name = lockedName(group)).empty();) {
        hasAlias = hasAlias || name.starts_with(names[i] + classSuffix());
        add(group, name);
      }
      if (aliased_.contains(&group) && !displaced_.contains(&group) && !names[i].empty() &&
          !hasAlias) {
        add(group, invented(group, names[i] + classSuffix()));
      }
    }
    for (const Member& member : scope.members) {
      if (!member.group->isStatic() && !member.isLeftToOrigin)
        scope.visible[member.signature()] = {&member};
    }
    for (const auto& [signature, members] : scope.visible) {
      if (members.size() > 1) settle(members);
    }
  }

  Member& add(const Group& group, const std::string& name) {
    Member& member = scope_->members.emplace_back(Member{name, &group, scope_});
    taken_[member.signature()] = &group;
    return member;
  }

  void displace(const Member& member) {
    displaced_.insert(originOf(&member));
    lostNames_.emplace(originOf(&member), member.name);
  }

  /// The next name that is locked to the group and that Java still allows it, if there is one.
  [[nodiscard]] std::string lockedName(const Group& group) const {
    if (!builder_->ledger.isLocked()) return "";
    for (const std::string& name : earlier_->namesOf(group)) {
      const std::string signature = name + group.form().erasure();
      const bool isItsOwn =
          group.operation().naming == Naming::Fixed && name == group.operation().name;
      if (!taken_.contains(signature) && !lostNames_.contains({&group, name}) &&
          (isItsOwn || !isReservedByJava(name, signature)) && mayHide(group, name)) {
        return name;
      }
    }
    return "";
  }

  /// The locked method whose callers this name would take.
  [[nodiscard]] const EarlierMethod* lockedRival(const Group& group,
                                                 const std::string& name) const {
    return builder_->ledger.isLocked() ? earlier_->rivalOf(*scope_, group, name) : nullptr;
  }

  [[nodiscard]] bool isReservedByJava(const std::string& name, const std::string& signature) const {
    return isJavaKeyword(name) || isObjectMethod(signature) ||
           (scope_->record != nullptr && (signature == "close()" || signature == "spliterator()"));
  }

  std::string redeclare(const Group& group) {
    for (const Member* inherited : byIdentity_[group.identity]) {
      if (taken_.contains(inherited->signature()) || !mayHide(group, inherited->name) ||
          lockedRival(group, inherited->name) != nullptr ||
          establishedRival(group, inherited->name) != nullptr)
        continue;
      Member& member = add(group, inherited->name);
      member.origin = inherited->origin != nullptr ? inherited->origin : inherited;
      // Overriding one of a const pair must not take the other from Java.
      member.isLeftToOrigin = group.forms.size() < inherited->group->forms.size() &&
                              std::ranges::all_of(group.forms, isVirtual) &&
                              group.form().result.java == inherited->group->form().result.java;
      return member.name;
    }
    return "";
  }

  [[nodiscard]] bool clashesWithImport(const Group& group, const std::string& name) const {
    const Form& form = group.form();
    const auto [first, last] = imported_.equal_range(name);
    return std::any_of(first, last, [&](const auto& entry) {
      const ImportedMethod& method = *entry.second;
      const bool fitsResult =
          form.result.java == method.result ||
          (form.result.sort == Sort::Object &&
           std::ranges::any_of(
               Hierarchy::ancestors(*form.operation->result->target().record),
               [&](const Record* base) { return builder_->javaOf(*base) == method.result; }));
      return form.erasure() == erasureOf(method.parameters) &&
             (group.isStatic() || form.javaParameters() != method.parameters || !fitsResult);
    });
  }

  /// Whether the group can have a name, as far as the inherited members go.
  [[nodiscard]] bool mayHide(const Group& group, const std::string& name) const {
    if (clashesWithImport(group, name)) return false;
    const auto found = scope_->visible.find(name + group.form().erasure());
    return found == scope_->visible.end() || std::ranges::all_of(found->second, [&](auto* member) {
             const Group& hidden = *member->group;
             // Java would take it for an override, which to C++ it is not.
             const bool stealsCalls = isVirtual(hidden.form()) && hidden.identity != group.identity;
             return !group.isStatic() && !stealsCalls && canOverride(group.form(), hidden.form());
           });
  }

  [[nodiscard]] bool isForbidden(const Group& group, const std::string& name) const {
    const Operation& operation = group.operation();
    const std::string signature = name + group.form().erasure();
    if (operation.naming == Naming::Fixed && !group.twinOf)
      return anyRelative(realSignatures_, signature, *scope_) && !isObjectMethod(signature);
    if (isReservedByJava(name, signature)) return true;
    if (operation.naming == Naming::Real && !group.twinOf) {
      return anyWith(constructors_, signature, [&](const MemberScope* other) {
        return other == scope_ || (!group.isStatic() && inherits(*other, *scope_));
      });
    }
    return (!isConstructor(operation) || group.twinOf) &&
           anyRelative(realSignatures_, signature, *scope_);
  }

  /// A name near this one that no declaration in the hierarchy has.
  [[nodiscard]] std::string invented(const Group& group, std::string name) const {
    const std::string erasure = group.form().erasure();
    while (isForbidden(group, name) || anyRelative(realNames_, name, *scope_) ||
           taken_.contains(name + erasure) || !mayHide(group, name) ||
           lockedRival(group, name) != nullptr || establishedRival(group, name) != nullptr) {
      name += '_';
    }
    return name;
  }

  [[nodiscard]] std::string classSuffix() const { return '_' + scope_->name.simple(); }

  /// Empty for a group that Java can do without.
  [[nodiscard]] std::string freeName(const Group& group, std::string name) const {
    const Form& form = group.form();
    const Operation& operation = group.operation();
    const bool isTried = operation.function != nullptr && operation.function->isTried;
    const bool isDispensable = operation.naming == Naming::Optional || form.style.isShortcut() ||
                               form.style.takesArrays || form.style.givesBytes ||
                               (operation.naming == Naming::Fixed && !operation.reportKind);
    const std::string erasure = form.erasure();
    if (form.style.takesArrays && anyRelative(realSignatures_, name + erasure, *scope_)) return "";
    if (isForbidden(group, name)) {
      if (isDispensable && operation.naming != Naming::Real) return "";
      do {
        name += '_';
      } while (isForbidden(group, name) || anyRelative(realNames_, name, *scope_));
    }
    if (const auto holder = taken_.find(name + erasure); holder != taken_.end()) {
      if (isDispensable || (isTried && operation.function->isDeduced)) return "";
      return invented(group, name + overloadSuffix(form, holder->second));
    }
    if (const Group* rival = establishedRival(group, name)) {
      const bool isSame = rival->form().erasure() == erasure;
      if (isDispensable || (isSame && operation.function->isDeduced)) return "";
      return invented(group, name + overloadSuffix(form, rival));
    }
    if (const EarlierMethod* rival = lockedRival(group, name)) {
      if (isDispensable || (isTried && operation.function->isDeduced)) return "";
      const bool isOverload = rival->scope == scope_ || rival->erasure != erasure;
      return invented(group,
                      name + (isOverload ? overloadSuffix(form, rival->group) : classSuffix()));
    }
    const bool isDisplaced = displaced_.contains(&group) &&
                             !(group.twinOf && displaced_.contains(&scope_->groups[*group.twinOf]));
    if (!isDisplaced && mayHide(group, name)) return name;
    return isDispensable ? "" : invented(group, name + classSuffix());
  }

  /// Several bases bring one signature. If Java can merge them, each stays reachable under a second
  /// name; if not, only the first keeps the plain one.
  void settle(const Members& members) {
    const bool merges = std::ranges::any_of(members, [&](const Member* best) {
      return std::ranges::all_of(members, [&](const Member* other) {
        return canOverride(best->group->form(), other->group->form());
      });
    });

    for (const Member* member : members) {
      if (!merges && member != members.front()) {
        displace(*member);
      } else if (merges && member->group->operation().naming != Naming::Fixed) {
        aliased_.insert(member->group);
      }
    }
  }

  PlanBuilder* builder_;
  MemberScopes* scopes_;
  const EarlierMethods* earlier_;
  std::vector<MemberScope*> order_;
  Index realNames_;
  Index realSignatures_;
  Index constructors_;
  std::set<const Group*> displaced_;
  std::set<std::pair<const Group*, std::string>> lostNames_;  // of the displaced
  std::set<const Group*> aliased_;
  std::optional<EstablishedCalls> established_;

  MemberScope* scope_ = nullptr;
  std::unordered_map<std::string, const Group*> taken_;
  std::unordered_map<std::string, Members> byIdentity_;
  std::multimap<std::string, const ImportedMethod*> imported_;  // inherited, by name
};

}  // namespace

std::string overloadSuffix(const Form& form, const Group* holder) {
  const auto wordsFor = [](const Form& overload) {
    std::string words;
    for (size_t i = 0; i < overload.parameterCount; ++i) {
      const Type& type = *overload.operation->parameters[i].type;
      const bool isConstReference = type.is(Type::Kind::Reference) && type.inner->isConst;
      words += '_' + typeWords(isConstReference ? *type.inner->unqualified : type);
    }
    return words;
  };
  const Operation& operation = *form.operation;
  if (std::string words = wordsFor(form);
      !words.empty() && (holder == nullptr || words != wordsFor(holder->form())))
    return words;
  if (operation.function != nullptr && !operation.function->templateArguments.empty()) {
    return argumentWords(operation.function->templateArguments);
  }
  if (operation.function != nullptr && operation.function->kind == Function::Kind::Conversion) {
    return '_' + typeWords(*operation.result);
  }
  if (operation.receiver == nullptr) return "_";
  if (operation.receiver->is(Type::Kind::RvalueReference)) return "_rvalue";
  return operation.receiver->inner->isConst ? "_const" : "_";
}

bool isObjectMethod(const std::string& signature) {
  static const std::set<std::string> signatures{"clone()",
                                                "finalize()",
                                                "getClass()",
                                                "hashCode()",
                                                "notify()",
                                                "wait()",
                                                "notifyAll()",
                                                "toString()",
                                                "wait(long)",
                                                "wait(long,int)",
                                                "equals(java.lang.Object)"};
  return signatures.contains(signature);
}

bool isVirtual(const Form& form) {
  return form.operation->function != nullptr && form.operation->function->isVirtual;
}

bool canOverride(const Form& own, const Form& inherited) {
  if (own.javaParameters() != inherited.javaParameters()) return false;
  if (own.result.java == inherited.result.java) return true;
  if (own.result.sort != Sort::Object || inherited.result.sort != Sort::Object) {
    return false;
  }
  const auto ancestors = Hierarchy::ancestors(*own.operation->result->target().record);
  return std::ranges::find(ancestors, inherited.operation->result->target().record) !=
         ancestors.end();
}

void nameMembers(PlanBuilder& builder, MemberScopes& scopes, const EarlierMethods& earlier) {
  Namer(builder, scopes, earlier).nameAll();
}

}  // namespace cxxtract
