#include "model/java.h"

namespace cxxtract {
namespace {

class MentionFinder {
 public:
  std::vector<const JavaClassName*> find(const JavaClass& type) && {
    addAll(type.components, type.annotations, type.extends, type.implements, type.fields,
           type.methods);
    return std::move(found_);
  }

 private:
  template <class... Parts>
  void addAll(const Parts&... parts) {
    (add(parts), ...);
  }

  template <class Part>
  void add(const std::vector<Part>& parts) {
    for (const Part& part : parts) add(part);
  }

  template <class Part>
  void add(const std::optional<Part>& part) {
    if (part) add(*part);
  }

  void add(const JavaClassName& name) { found_.push_back(&name); }

  void add(const JavaType& type) {
    if (type.kind == JavaType::Kind::Class) addAll(type.name, type.arguments);
  }

  void add(const JavaCode::Part& part) { add(part.type); }
  void add(const JavaCode& code) { add(code.parts); }
  void add(const JavaField& field) { addAll(field.type, field.value); }
  void add(const JavaParameter& parameter) { addAll(parameter.annotations, parameter.type); }

  void add(const JavaMethod& method) {
    addAll(method.annotations, method.result, method.body, method.parameters);
  }

  void add(const Annotation& annotation) {
    std::visit([this](const auto& value) { addElements(value); }, annotation.value());
  }

  void add(const at::Base& base) { add(base.type); }

  void addElements(const at::Library& value) { add(value.contents); }
  void addElements(const at::Contents& value) { add(value.classes); }
  void addElements(const at::ExceptionClasses& value) { add(value.classes); }
  void addElements(const at::NativeScope& value) { add(value.library); }
  void addElements(const at::NativeEnum& value) { add(value.library); }
  void addElements(const at::ConvertsTo& value) { add(value.target); }
  void addElements(const at::As& value) { addAll(value.type, value.carrier); }
  void addElements(const at::Upcall& value) { add(value.of); }
  void addElements(const at::Variants& value) { add(value.classes); }
  void addElements(const at::MembersOf& value) { add(value.owner); }

  void addElements(const at::NativeClass& value) {
    addAll(value.library, value.bases, value.derived, value.madeBy, value.sharedBy, value.statics);
  }

  template <class WithNoClass>
  void addElements(const WithNoClass&) {}

  std::vector<const JavaClassName*> found_;
};

}  // namespace

std::vector<JavaType> JavaMethod::parameterTypes() const {
  std::vector<JavaType> types;
  types.reserve(parameters.size());
  for (const JavaParameter& parameter : parameters) types.push_back(parameter.type);
  return types;
}

std::vector<const JavaClassName*> mentionsOf(const JavaClass& type) {
  return MentionFinder().find(type);
}

}  // namespace cxxtract
