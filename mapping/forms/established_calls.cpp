#include "mapping/forms/established_calls.h"

#include <algorithm>

#include "mapping/forms/earlier_methods.h"

namespace cxxtract {
namespace {

const JavaType& javaAt(const Form& form, size_t index) {
  return form.arguments[index].crossing.java;
}

bool isPrimitive(const JavaType& type) {
  return type.kind == JavaType::Kind::Primitive && type.dimensions == 0;
}

bool isObject(const JavaType& type) { return type == JavaType(javaLang("Object")); }

bool areAlike(const Form& one, const Form& other, size_t index) {
  return javaAt(one, index).erasure() == javaAt(other, index).erasure();
}

const Type* cppAt(const Form& form, size_t index) {
  const Parameter* parameter = form.parameterOf(form.arguments[index]);
  return parameter != nullptr ? parameter->type : nullptr;
}

bool isFunction(const Type* type) {
  if (type == nullptr) return false;
  const Type& target = type->target();
  return target.is(Type::Kind::Function) ||
         (target.record != nullptr && target.record->wrappedFunction != nullptr);
}

/// Whether a literal null reaches this overload, and is a value there.
bool getsNull(const Form& form, size_t index, const std::vector<const Form*>& overloads) {
  const Type* type = cppAt(form, index);
  if (type == nullptr || !(type->is(Type::Kind::Pointer) || type->is(Type::Kind::NullPointer) ||
                           smartPointerOf(*type) != nullptr || isFunction(type))) {
    return false;
  }
  return std::ranges::none_of(overloads, [&](const Form* other) {
    if (other->arguments.size() != form.arguments.size()) return false;
    for (size_t i = 0; i < form.arguments.size(); ++i) {
      if (areAlike(form, *other, i) == (i == index)) return false;
    }
    const JavaType& rival = javaAt(*other, index);
    return !isPrimitive(rival) && !isObject(rival) && !isNarrower(form, *other, index);
  });
}

}  // namespace

bool isInferred(const Group& group) {
  const Function* function = group.operation().function;
  return function != nullptr && function->isInferred;
}

EstablishedCalls::EstablishedCalls(const Hierarchy& hierarchy, MemberScopes& scopes)
    : hierarchy_(&hierarchy) {
  for (const MemberScope& scope : scopes.all()) {
    for (const Member& member : scope.members)
      byName_[member.name].push_back({&scope, member.group});
  }
}

bool EstablishedCalls::shareObjects(const Record& one, const Record& other) const {
  return std::ranges::any_of(hierarchy_->descendants(one), [&](const Record* derived) {
    return Hierarchy::isBaseOf(other, *derived);
  });
}

/// Whether one argument other than null could be passed to both.
bool EstablishedCalls::shareValues(const Form& added, const Form& known, size_t index) const {
  const JavaType& one = javaAt(added, index);
  const JavaType& other = javaAt(known, index);
  if (areAlike(added, known, index) || isObject(one) || isObject(other)) return true;
  if (isPrimitive(one) && isPrimitive(other)) {
    return one.primitive != Primitive::Boolean && other.primitive != Primitive::Boolean;
  }
  // A boxed number, as for an optional, is passed for a primitive too.
  if (isPrimitive(one) || isPrimitive(other)) return one.boxed() == other.boxed();
  if (isFunction(cppAt(added, index)) && isFunction(cppAt(known, index))) return true;
  const auto classAt = [&](const Form& form) {
    const Type* type = cppAt(form, index);
    if (type == nullptr) return static_cast<const Record*>(nullptr);
    if (const SmartPointer* pointer = smartPointerOf(*type)) return pointer->pointee->record;
    return form.arguments[index].crossing.sort == Sort::Object ? type->target().record : nullptr;
  };
  const Record* own = classAt(added);
  const Record* theirs = classAt(known);
  return own != nullptr && theirs != nullptr &&
         (added.style.isConvenient || known.style.isConvenient || shareObjects(*own, *theirs));
}

bool EstablishedCalls::takesCalls(const Form& added, const Form& known,
                                  const Overloads& all) const {
  const bool isVariadic =
      !known.arguments.empty() && known.arguments.back().crossing.java.isVariadic;
  const size_t fixed = known.arguments.size() - (isVariadic ? 1 : 0);
  if (isVariadic ? added.arguments.size() < fixed : added.arguments.size() != fixed) return false;
  bool staysBest = !isVariadic;
  for (size_t i = 0; i < fixed; ++i) {
    const bool sharesNull = !isPrimitive(javaAt(added, i)) && getsNull(known, i, all);
    if (!sharesNull && !shareValues(added, known, i)) return false;
    staysBest = staysBest && (areAlike(added, known, i) || isNarrower(known, added, i) ||
                              isObject(javaAt(added, i)));
  }
  return !staysBest;
}

const Group* EstablishedCalls::rivalOf(const MemberScope& scope, const Group& group,
                                       const std::string& name) const {
  const auto namesakes = byName_.find(name);
  if (namesakes == byName_.end()) return nullptr;
  std::vector<const Group*> rivals;
  Overloads bound;
  for (const auto& [where, known] : namesakes->second) {
    // An interface does not inherit static methods.
    const bool meets = where == &scope || (where->record != nullptr && scope.record != nullptr &&
                                           !(group.isStatic() && known->isStatic()) &&
                                           shareObjects(*scope.record, *where->record));
    if (!meets) continue;
    if (known->form().erasure() == group.form().erasure()) return known;
    const Declaration* declaration = known->operation().declaration;
    if (declaration != nullptr && declaration->skip) continue;
    rivals.push_back(known);
    if (where == &scope) bound.push_back(&known->form());
  }
  const auto rival = std::ranges::find_if(
      rivals, [&](const Group* known) { return takesCalls(group.form(), known->form(), bound); });
  return rival != rivals.end() ? *rival : nullptr;
}

}  // namespace cxxtract
