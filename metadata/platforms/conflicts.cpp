#include "metadata/platforms/conflicts.h"

#include "metadata/names/java_index.h"

namespace cxxtract {
namespace {

bool isFunctional(const JavaClass& type) {
  return hasAnnotation<at::FunctionalInterface>(type.annotations);
}

bool agree(const JavaMethod& one, const JavaMethod& other) {
  return one.name == other.name && one.isStatic() == other.isStatic() &&
         one.result == other.result && one.parameterTypes() == other.parameterTypes();
}

/// What a lambda of a functional interface implements; null if an imported interface declares it.
const JavaMethod* soleMethodOf(const JavaClass& type, const JavaIndex& index) {
  for (const JavaMethod& method : type.methods) {
    if (!method.body) return &method;
  }
  const std::vector<const JavaClass*> parents = index.supertypesOf(type);
  return parents.empty() ? nullptr : soleMethodOf(*parents.front(), index);
}

bool haveCompatibleParents(const JavaClass& one, const JavaClass& other) {
  if (one.is(JavaClass::Kind::Class) && !one.extends.empty() && !other.extends.empty() &&
      one.extends != other.extends) {
    return false;
  }
  for (const auto parents : {&JavaClass::extends, &JavaClass::implements}) {
    for (const JavaType& parent : one.*parents) {
      const auto same = std::ranges::find(other.*parents, parent.name, &JavaType::name);
      if (same != (other.*parents).end() && *same != parent) return false;
    }
  }
  return true;
}

using Methods = std::map<std::string, const JavaMethod*>;

/// By signature, those of the parents that are not among `shared`.
void addInherited(const JavaClass& type, const JavaIndex& index,
                  const std::vector<JavaType>& shared, Methods& methods) {
  for (const JavaClass* parent : index.supertypesOf(type)) {
    if (std::ranges::count(shared, parent->name, &JavaType::name) > 0) continue;
    for (const JavaMethod& method : parent->methods) {
      if (!method.isStatic()) methods.emplace(signatureOf(method), &method);
    }
    addInherited(*parent, index, shared, methods);
  }
}

/// The merged class extends the parents of both.
bool inheritAlike(const JavaClass& one, const JavaIndex& index, const JavaClass& other,
                  const JavaIndex& otherIndex) {
  Methods ours;
  Methods theirs;
  addInherited(one, index, other.extends, ours);
  addInherited(other, otherIndex, one.extends, theirs);
  return std::ranges::all_of(ours, [&](const auto& entry) {
    return !theirs.contains(entry.first) || agree(*entry.second, *theirs.at(entry.first));
  });
}

bool agree(const JavaClass& one, const JavaIndex& index, const JavaClass& other,
           const JavaIndex& otherIndex) {
  if (one.kind != other.kind || one.modifiers != other.modifiers ||
      isFunctional(one) != isFunctional(other) || !haveCompatibleParents(one, other) ||
      !inheritAlike(one, index, other, otherIndex)) {
    return false;
  }
  if (!isFunctional(one)) return true;
  const JavaMethod* method = soleMethodOf(one, index);
  const JavaMethod* otherMethod = soleMethodOf(other, otherIndex);
  return method == nullptr || otherMethod == nullptr || agree(*method, *otherMethod);
}

bool allAgree(const Versions<JavaClass>& type, const std::vector<JavaIndex>& indexes) {
  for (size_t one = 0; one < type.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      if (type[one] != nullptr && type[other] != nullptr &&
          !agree(*type[one], indexes[one], *type[other], indexes[other])) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<Conflict> findConflicts(Platforms& platforms) {
  std::vector<JavaIndex> indexes;
  for (const PlatformClasses& platform : platforms) indexes.emplace_back(platform.classes);
  std::vector<Conflict> conflicts;
  for (const Versions<JavaClass>& type : classesOf(platforms)) {
    if (!allAgree(type, indexes)) {
      conflicts.push_back({firstOf(type).name, ""});
      continue;
    }
    for (const Versions<JavaMethod>& method : methodsOf(type)) {
      const auto agrees = [&](const JavaMethod* other) { return agree(firstOf(method), *other); };
      if (!std::ranges::all_of(presentIn(method), agrees)) {
        conflicts.push_back({firstOf(type).name, signatureOf(firstOf(method))});
        for (const JavaMethod* each : presentIn(method)) {
          conflicts.back().results.push_back(each->result.value_or(Primitive::Void));
        }
      }
    }
  }
  return conflicts;
}

}  // namespace cxxtract
