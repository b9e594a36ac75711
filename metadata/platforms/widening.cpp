#include "metadata/platforms/widening.h"

#include <array>
#include <set>

namespace cxxtract {
namespace {

/// The result, which is void for a constructor, and then the parameters.
using Types = std::vector<JavaType>;

Types typesOf(const JavaMethod& method) {
  Types types{method.result.value_or(Primitive::Void)};
  append(types, method.parameterTypes());
  return types;
}

void widen(JavaType& type, const JavaType& other) {
  if (isInteger(type) && isInteger(other))
    type.primitive = std::max(type.primitive, other.primitive);
}

/// The name of the public method that an internal one must agree with.
std::string publicNameOf(const JavaMethod& method) {
  if (method.name == "upcall$") return "invoke";
  if (method.name == "upcallBytes$") return "invokeBytes";
  return method.name.substr(0, method.name.find('$'));
}

void widenOperand(JavaType& type, const JavaType& wider, Annotations* annotations) {
  using Base = CppShape::Base;
  if (type == wider) return;
  if (annotations != nullptr && !hasAnnotation<at::As>(*annotations)) {
    static constexpr std::array kShapes{Base::Int8, Base::Int16, Base::Int32};
    annotations->emplace_back(at::As{
        kShapes.at(static_cast<size_t>(type.primitive) - static_cast<size_t>(Primitive::Byte))});
  }
  type = wider;
}

void widenMethod(JavaMethod& method, const Types& wider) {
  const Annotations& own = method.annotations;
  const bool crosses = hasAnnotation<at::Call>(own) || hasAnnotation<at::Field>(own) ||
                       hasAnnotation<at::Upcall>(own);
  if (method.result) {
    widenOperand(*method.result, wider.front(), crosses ? &method.annotations : nullptr);
  }
  for (size_t i = 0; i < method.parameters.size(); ++i) {
    JavaParameter& parameter = method.parameters[i];
    widenOperand(parameter.type, wider[i + 1], crosses ? &parameter.annotations : nullptr);
  }
}

/// One platform's classes, grouped by inheritance and nesting: those whose methods override or
/// call each other, and so must widen together.
class Families {
 public:
  explicit Families(std::vector<JavaClass>& classes) {
    for (JavaClass& type : classes) classes_[type.name] = &type;
    for (JavaClass& type : classes) {
      if (const auto outer = type.name.outer()) link(type, *outer);
      for (const JavaType& parent : type.extends) link(type, parent.name);
      for (const JavaType& parent : type.implements) link(type, parent.name);
    }
  }

  /// Gives whether anything changed.
  bool widen(JavaClass& owner, const JavaMethod& method, const Types& wider) {
    const Types types = typesOf(method);
    if (types == wider) return false;
    const std::string name = publicNameOf(method);
    bool hasChanged = false;
    for (JavaClass* type : familyOf(owner)) {
      for (JavaMethod& other : type->methods) {
        if (publicNameOf(other) == name && typesOf(other) == types &&
            !hasRival(*type, other, wider)) {
          widenMethod(other, wider);
          hasChanged = true;
        }
      }
    }
    return hasChanged;
  }

 private:
  void link(JavaClass& type, const JavaClassName& name) {
    if (const auto other = classes_.find(name); other != classes_.end()) {
      neighbours_[&type].push_back(other->second);
      neighbours_[other->second].push_back(&type);
    }
  }

  std::set<JavaClass*> familyOf(JavaClass& type) {
    std::set<JavaClass*> family;
    for (std::vector<JavaClass*> pending{&type}; !pending.empty();) {
      JavaClass* next = pending.back();
      pending.pop_back();
      if (family.insert(next).second) append(pending, neighbours_[next]);
    }
    return family;
  }

  static bool hasRival(const JavaClass& type, const JavaMethod& method, const Types& wider) {
    return std::ranges::any_of(type.methods, [&](const JavaMethod& other) {
      return &other != &method && other.name == method.name &&
             other.parameterTypes() == Types(wider.begin() + 1, wider.end());
    });
  }

  std::map<JavaClassName, JavaClass*> classes_;
  std::map<JavaClass*, std::vector<JavaClass*>> neighbours_;
};

/// Joins the overloads that differ in widths alone, where no platform has more than one of them.
std::vector<Versions<JavaMethod>> counterpartsIn(const Versions<JavaClass>& type) {
  std::vector<Versions<JavaMethod>> rows;
  std::map<std::string, std::vector<Versions<JavaMethod>>> partial;
  for (Versions<JavaMethod>& method : methodsOf(type)) {
    if (presentIn(method).size() < presentIn(type).size()) {
      partial[withoutWidths(signatureOf(firstOf(method)))].push_back(std::move(method));
    } else {
      rows.push_back(std::move(method));
    }
  }
  for (const auto& [signature, overloads] : partial) {
    Versions<JavaMethod> joined(type.size());
    bool isClear = true;
    for (const Versions<JavaMethod>& overload : overloads) {
      for (size_t platform = 0; platform < type.size(); ++platform) {
        if (overload[platform] == nullptr) continue;
        isClear = isClear && joined[platform] == nullptr;
        joined[platform] = overload[platform];
      }
    }
    append(rows, isClear ? std::vector<Versions<JavaMethod>>{joined} : overloads);
  }
  return rows;
}

bool widenMethods(const Versions<JavaClass>& type, std::vector<Families>& families) {
  bool hasChanged = false;
  for (const Versions<JavaMethod>& method : counterpartsIn(type)) {
    for (size_t platform = 0; platform < method.size(); ++platform) {
      if (method[platform] == nullptr) continue;
      Types wider = typesOf(*method[platform]);
      for (const JavaMethod* other : presentIn(method)) {
        const Types types = typesOf(*other);
        for (size_t i = 0; i < types.size(); ++i) widen(wider[i], types[i]);
      }
      hasChanged |= families[platform].widen(*type[platform], *method[platform], wider);
    }
  }
  return hasChanged;
}

void widenFields(const Versions<JavaClass>& type) {
  for (const Versions<JavaField>& versions : fieldsOf(type)) {
    const std::vector<JavaField*> fields = presentIn(versions);
    for (JavaField* field : fields) {
      for (const JavaField* other : fields) {
        if (field->type && other->type) widen(*field->type, *other->type);
      }
    }
  }
}

}  // namespace

void widenIntegers(Platforms& platforms) {
  std::vector<Families> families;
  for (PlatformClasses& platform : platforms) families.emplace_back(platform.classes);
  const std::vector<Versions<JavaClass>> classes = classesOf(platforms);
  std::ranges::for_each(classes, widenFields);
  // A method that widens with its family has counterparts of its own to follow it.
  for (bool hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const Versions<JavaClass>& type : classes) {
      if (presentIn(type).size() > 1) hasChanged |= widenMethods(type, families);
    }
  }
}

}  // namespace cxxtract
