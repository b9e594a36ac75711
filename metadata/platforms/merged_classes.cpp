#include "metadata/platforms/merged_classes.h"

#include <fmt/format.h>

#include <iterator>
#include <set>

#include "metadata/names/java_index.h"
#include "metadata/platforms/constants.h"
#include "metadata/platforms/platform_code.h"
#include "metadata/source/annotation_text.h"

namespace cxxtract {
namespace {

using Set = PlatformCode::Set;
using Branch = PlatformCode::Branch;

/// Without those that speak to javac.
Annotations metadataIn(Annotations annotations) {
  std::erase_if(annotations, [](const Annotation& annotation) {
    return annotation.is<at::Override>() || annotation.is<at::FunctionalInterface>();
  });
  return annotations;
}

std::string printed(const Annotations& annotations) {
  std::string text;
  for (const Annotation& annotation : annotations) {
    text += textOf(annotation, "").whole().onOneLine().spell([](const auto&) { return true; });
  }
  return text;
}

std::string printedMetadataOf(const JavaMethod& method) {
  std::string text = printed(metadataIn(method.annotations));
  for (const JavaParameter& parameter : method.parameters)
    text += ';' + printed(parameter.annotations);
  return text;
}

template <class Part>
void addMissing(std::vector<Part>& parts, const std::vector<Part>& more) {
  for (const Part& part : more) {
    if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
  }
}

/// A class with too many globals inherits the rest from further classes, and the cuts fall
/// differently on each platform. A member goes to the nearest class that any platform has it in.
template <class Member, class Key>
void alignCuts(Platforms& platforms, std::vector<Member> JavaClass::* members, Key keyOf) {
  using Chain = std::vector<JavaClass*>;
  std::vector<Chain> chains;
  for (PlatformClasses& platform : platforms) {
    for (JavaClass& type : platform.classes) {
      if (!type.is(JavaClass::Kind::Class) || !hasAnnotation<at::NativeScope>(type.annotations))
        continue;
      if (type.modifiers.contains(Modifier::Final)) chains.emplace_back();
      chains.back().push_back(&type);
    }
  }
  std::map<std::string, size_t> nearest;
  for (const Chain& chain : chains) {
    for (size_t link = 0; link < chain.size(); ++link) {
      for (const Member& member : chain[link]->*members) {
        size_t& least =
            nearest.try_emplace(chain[0]->name.package + '#' + keyOf(member), link).first->second;
        least = std::min(least, link);
      }
    }
  }
  for (const Chain& chain : chains) {
    for (size_t link = 1; link < chain.size(); ++link) {
      for (Member& member : std::exchange(chain[link]->*members, {})) {
        const size_t home = nearest.at(chain[0]->name.package + '#' + keyOf(member));
        (chain[home]->*members).push_back(std::move(member));
      }
    }
  }
}

class ClassMerger {
 public:
  ClassMerger(const Versions<JavaClass>& versions, const PlatformCode& code,
              const std::vector<JavaIndex>& indexes)
      : versions_(&versions),
        code_(&code),
        indexes_(&indexes),
        on_(PlatformCode::setOf(versions)),
        merged_(firstOf(versions)),
        variants_(versions.size()) {}

  void addTo(std::vector<JavaClass>& classes) && {
    merged_.fields.clear();
    merged_.methods.clear();
    for (const JavaClass* type : presentIn(*versions_)) {
      addMissing(merged_.extends, type->extends);
      addMissing(merged_.implements, type->implements);
    }
    for (const Versions<JavaField>& field : fieldsOf(*versions_)) addField(field);
    for (const Versions<JavaMethod>& method : methodsOf(*versions_)) addMethod(method);
    if (merged_.name == code_->library()) merged_.fields = code_->flags();
    std::vector<JavaClass> variants = finishVariants();
    if (!code_->isAll(on_)) {
      merged_.annotations.emplace_back(at::OnlyOn{code_->namesOf(on_)});
      if (!merged_.doc.isInternal) code_->note(merged_.doc, on_, "using it throws");
    }
    classes.push_back(std::move(merged_));
    std::ranges::move(variants, std::back_inserter(classes));
  }

 private:
  void addField(const Versions<JavaField>& versions) {
    std::vector<Branch> values;
    for (const size_t platform : PlatformCode::setOf(versions)) {
      PlatformCode::addBranch(values, versions[platform]->value, platform);
    }
    JavaField& field = merged_.fields.emplace_back(firstOf(versions));
    field.value = code_->expression(values);
    if (values.size() == 1) return;
    field.doc.notes.emplace_back("Its value depends on the platform.");
    // Java narrows only a constant by itself.
    if (field.type == Primitive::Byte || field.type == Primitive::Short) {
      field.value = JavaCode{"(", *field.type, ") ("} + field.value + ")";
    }
  }

  void addMethod(Versions<JavaMethod> versions) {
    // Beside a native method of an interface, a body is only a stand-in that throws.
    const auto isAbstract = [](const JavaMethod* each) { return each != nullptr && !each->body; };
    const auto withNoBody = std::ranges::find_if(versions, isAbstract);
    JavaMethod method = withNoBody == versions.end() ? firstOf(versions) : **withNoBody;
    if (!method.body && merged_.is(JavaClass::Kind::Interface)) {
      std::ranges::replace_if(versions, std::not_fn(isAbstract), nullptr);
    }
    const Set on = PlatformCode::setOf(versions);
    for (const size_t platform : on) {
      const JavaMethod& own = *versions[platform];
      if (own.modifiers.contains(Modifier::Public)) {
        method.modifiers.erase(Modifier::Protected);
        method.modifiers.insert(Modifier::Public);
      }
      if (own.result && !own.isStatic() && printedMetadataOf(own) != printedMetadataOf(method)) {
        variants_[platform].push_back(metadataOf(own));
      }
    }
    if (method.body) mergeBodies(method, versions);
    if (on != on_) {
      method.annotations.emplace_back(at::OnlyOn{code_->namesOf(on)});
      if (!merged_.doc.isInternal && !isInheritedElsewhere(versions)) {
        code_->note(method.doc, on, "it throws UnsupportedOperationException");
      }
    }
    // In a class that a platform lacks, only these can be reached there.
    const bool isEntry =
        method.isStatic() || (!method.result && merged_.is(JavaClass::Kind::Class));
    if (method.body &&
        (on != on_ || (isEntry && !code_->isAll(on) && !isScopeConstructor(method)))) {
      method.body = code_->guard(merged_.name.qualified() + '.' + method.name, on) + *method.body;
    }
    merged_.methods.push_back(std::move(method));
  }

  [[nodiscard]] bool isScopeConstructor(const JavaMethod& method) const {
    return !method.result && hasAnnotation<at::NativeScope>(merged_.annotations);
  }

  /// Whether it is an override, so that the platforms without it have their base's.
  [[nodiscard]] bool isInheritedElsewhere(const Versions<JavaMethod>& versions) const {
    const JavaMethod& method = firstOf(versions);
    return !method.body && std::ranges::all_of(on_, [&](size_t platform) {
      return versions[platform] != nullptr ||
             inherits(*(*versions_)[platform], method, (*indexes_)[platform]);
    });
  }

  static bool inherits(const JavaClass& type, const JavaMethod& method, const JavaIndex& index) {
    const auto isSame = [&](const JavaMethod& other) {
      return other.name == method.name && other.result == method.result &&
             other.parameterTypes() == method.parameterTypes();
    };
    return std::ranges::any_of(index.supertypesOf(type), [&](const JavaClass* parent) {
      return std::ranges::any_of(parent->methods, isSame) || inherits(*parent, method, index);
    });
  }

  static JavaMethod metadataOf(const JavaMethod& method) {
    return {.annotations = metadataIn(method.annotations),
            .result = method.result,
            .name = method.name,
            .parameters = method.parameters};
  }

  /// A constructor only passes its parameters on, so the first serves all platforms.
  void mergeBodies(JavaMethod& method, const Versions<JavaMethod>& versions) const {
    if (!method.result) return;
    std::set<std::string> otherNames;
    for (const JavaMethod* own : presentIn(versions)) {
      for (size_t i = 0; i < own->parameters.size(); ++i) {
        const std::string& name = own->parameters[i].name;
        if (name != method.parameters[i].name) otherNames.insert(name);
      }
    }
    for (JavaParameter& parameter : method.parameters) {
      if (otherNames.contains(parameter.name)) parameter.name += '$';
    }
    std::vector<Branch> bodies;
    for (const size_t platform : PlatformCode::setOf(versions)) {
      const JavaMethod& own = *versions[platform];
      JavaCode body;
      for (size_t i = 0; i < own.parameters.size(); ++i) {
        if (own.parameters[i].name == method.parameters[i].name) continue;
        body += fmt::format("var {} = {};\n", own.parameters[i].name, method.parameters[i].name);
      }
      PlatformCode::addBranch(bodies, body + own.body.value_or(""), platform);
    }
    method.body = code_->statements(bodies);
  }

  std::vector<JavaClass> finishVariants() {
    std::vector<JavaClass> variants;
    at::Variants list;
    for (const size_t platform : on_) {
      const Annotations own = metadataIn((*versions_)[platform]->annotations);
      if (variants_[platform].empty() && printed(own) == printed(metadataIn(merged_.annotations))) {
        continue;
      }
      JavaClass& variant = variants.emplace_back(
          JavaClass{.name = merged_.name.nested(code_->identifierOf(platform) + '$'),
                    .annotations = own,
                    .methods = std::move(variants_[platform])});
      variant.doc = {.comment = "/// Internal: what differs on this platform.", .isInternal = true};
      variant.annotations.emplace_back(at::OnlyOn{code_->namesOf({platform})});
      list.classes.push_back(variant.name);
    }
    if (!variants.empty()) merged_.annotations.emplace_back(std::move(list));
    return variants;
  }

  const Versions<JavaClass>* versions_;
  const PlatformCode* code_;
  const std::vector<JavaIndex>* indexes_;
  Set on_;
  JavaClass merged_;
  std::vector<std::vector<JavaMethod>> variants_;  // by platform, the methods whose metadata differ
};

}  // namespace

std::vector<JavaClass> mergeClasses(Platforms platforms) {
  const PlatformCode code(platforms);
  alignCuts(platforms, &JavaClass::fields, [](const JavaField& field) { return field.name; });
  alignCuts(platforms, &JavaClass::methods, signatureOf);
  reconcileConstants(platforms, code);
  std::vector<JavaIndex> indexes;
  for (const PlatformClasses& platform : platforms) indexes.emplace_back(platform.classes);
  std::vector<JavaClass> classes;
  for (const Versions<JavaClass>& type : classesOf(platforms)) {
    ClassMerger(type, code, indexes).addTo(classes);
  }
  return classes;
}

}  // namespace cxxtract
