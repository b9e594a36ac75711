#include "metadata/javadoc/javadoc_links.h"

#include <algorithm>

#include "metadata/javadoc/comment_text.h"

namespace cxxtract {
namespace {

constexpr size_t kNone = std::string::npos;

bool isEnum(const JavaClass& type) {
  return !type.cppName.empty() && type.modifiers.contains(Modifier::Sealed);
}

bool isGlobals(const JavaClass& type) {
  return type.cppName.empty() && type.is(JavaClass::Kind::Class) && !type.name.outer();
}

bool mentionsCall(std::string_view comment, const std::string& name) {
  const std::string call = name + '(';
  for (size_t at = comment.find(call, 1); at != kNone; at = comment.find(call, at + 1)) {
    if (!isWordCharacter(comment[at - 1])) return true;
  }
  return false;
}

}  // namespace

JavadocLinks::JavadocLinks(const std::vector<JavaClass>& classes, const JavaIndex& index)
    : index_(&index) {
  for (const JavaClass& type : classes) {
    Names& names = members_[&type];
    if (isHidden(type)) continue;
    const auto add = [&](const auto& member) {
      if (!member.doc.isInternal && !member.doc.signature.empty()) names.insert(member.name);
    };
    std::ranges::for_each(type.fields, add);
    std::ranges::for_each(type.methods, add);
    findSharedComments(type);
    if (!isEnum(type) && !isGlobals(type)) continue;
    for (const std::string& name : names) {
      const auto [entry, isNew] = unscoped_.try_emplace({type.name.package, name}, &type);
      if (!isNew) entry->second = nullptr;
    }
  }
}

void JavadocLinks::findSharedComments(const JavaClass& type) {
  const JavaMethod* above = nullptr;
  for (const JavaMethod& method : type.methods) {
    if (!method.doc.comment.empty()) {
      // A bytes twin has the comment too, but not the header's name.
      if (above == nullptr || above->doc.comment != method.doc.comment) above = &method;
    } else if (above != nullptr && above->name != method.name &&
               members_.at(&type).contains(above->name) &&
               mentionsCall(above->doc.comment, method.name)) {
      describedWith_[&method] = above;
    }
  }
}

const JavaMethod* JavadocLinks::describedWith(const JavaMethod& method) const {
  const auto found = describedWith_.find(&method);
  return found == describedWith_.end() ? nullptr : found->second;
}

bool JavadocLinks::isHidden(const JavaClass& type) const {
  if (type.doc.isInternal) return true;
  const std::optional<JavaClassName> name = type.name.outer();
  const JavaClass* outer = name ? index_->find(*name) : nullptr;
  return outer != nullptr && isHidden(*outer);
}

const JavaClass* JavadocLinks::findClass(const std::string& name, const JavaClass& from) const {
  const JavaClass* found = nullptr;
  for (std::string scope = from.cppName; found == nullptr && !scope.empty();) {
    found = index_->findCpp(scope + "::" + name);
    const size_t last = scope.rfind("::");
    scope.erase(last == kNone ? 0 : last);
  }
  if (found == nullptr) found = index_->findCpp(name);
  // Free functions have no C++ class to start from, and a specialisation goes by its alias.
  if (found == nullptr) found = index_->find({from.name.package, name});
  return found == nullptr || found->cppName.empty() || isHidden(*found) ? nullptr : found;
}

std::optional<SourceText> JavadocLinks::findMember(const std::string& name,
                                                   const JavaClass& from) const {
  const size_t colons = name.rfind("::");
  const std::string member = colons == kNone ? name : name.substr(colons + 2);
  const JavaClass* scope = colons == kNone ? &from : findClass(name.substr(0, colons), from);
  if (scope == nullptr) return std::nullopt;
  for (const JavaClass* type : lineageOf(*scope)) {
    if (members_.at(type).contains(member)) {
      return (type == &from ? SourceText() : type->name) + "#" + member;
    }
  }
  const auto found = unscoped_.find({scope->name.package, member});
  if (found == unscoped_.end() || found->second == nullptr ||
      (colons != kNone && !found->second->cppName.starts_with(scope->cppName + "::"))) {
    return std::nullopt;
  }
  return found->second->name + "#" + member;
}

std::string_view JavadocLinks::inheritedComment(const JavaMethod& method,
                                                const JavaClass& owner) const {
  if (method.isStatic()) return {};
  for (const JavaClass* type : lineageOf(owner)) {
    if (type == &owner || !members_.at(type).contains(method.name)) continue;
    for (const JavaMethod& other : type->methods) {
      if (other.name == method.name && !other.doc.comment.empty() &&
          std::ranges::equal(other.parameters, method.parameters, {}, &JavaParameter::type,
                             &JavaParameter::type)) {
        return other.doc.comment;
      }
    }
  }
  return {};
}

std::vector<const JavaClass*> JavadocLinks::lineageOf(const JavaClass& type) const {
  std::vector<const JavaClass*> lineage{&type};
  for (size_t i = 0; i < lineage.size(); ++i) {
    for (const JavaClass* supertype : index_->supertypesOf(*lineage[i])) {
      if (std::ranges::count(lineage, supertype) == 0) lineage.push_back(supertype);
    }
  }
  return lineage;
}

}  // namespace cxxtract
