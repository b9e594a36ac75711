#include "metadata/platforms/constants.h"

#include <fmt/format.h>

#include "model/text.h"

namespace cxxtract {
namespace {

using Set = PlatformCode::Set;

JavaField* findField(JavaClass& type, const std::string& name) {
  const auto found = std::ranges::find(type.fields, name, &JavaField::name);
  return found == type.fields.end() ? nullptr : &*found;
}

/// An enum is an interface whose fields name the constants of a Java enum, one for each value. So
/// platforms differ in the latter also where two enumerators are equal on one of them alone.
class EnumCompleter {
 public:
  EnumCompleter(Versions<JavaClass> type, Versions<JavaClass> known, const PlatformCode& code)
      : type_(std::move(type)), known_(std::move(known)), code_(&code) {}

  void complete() {
    for (const Versions<JavaField>& field : fieldsOf(type_)) {
      enumerators_.push_back({firstOf(field), PlatformCode::setOf(field), false});
    }
    for (Enumerator& enumerator : enumerators_) {
      enumerator.needsConstant = enumerator.on != PlatformCode::setOf(type_);
      for (JavaClass* known : presentIn(known_)) {
        enumerator.needsConstant |= findField(*known, enumerator.field.name) != nullptr;
      }
    }
    for (const size_t platform : PlatformCode::setOf(type_)) {
      complete(*type_[platform], *known_[platform]);
    }
  }

 private:
  struct Enumerator {
    JavaField field;
    Set on;
    bool needsConstant;
  };

  void complete(JavaClass& type, JavaClass& known) const {
    JavaCode refusals;
    for (const auto& [field, on, needsConstant] : enumerators_) {
      if (!needsConstant) continue;
      if (findField(type, field.name) == nullptr) {
        type.fields.push_back(field);
        type.fields.back().value = known.name.simple() + '.' + field.name;
        known.fields.push_back({.doc = field.doc, .name = field.name, .value = "0L"});
        refusals += JavaCode(fmt::format("if (this == {}) ", field.name)) +
                    code_->refusal(type.name.qualified() + '.' + field.name, on) + "\n";
      } else if (findField(known, field.name) == nullptr) {
        known.fields.push_back(
            {.doc = field.doc, .name = field.name, .value = valueOf(type, known, field.name)});
      }
      if (on != PlatformCode::setOf(type_)) {
        for (JavaClass* owner : {&type, &known}) {
          code_->note(findField(*owner, field.name)->doc, on,
                      "using its value throws UnsupportedOperationException");
        }
      }
    }
    std::ranges::stable_partition(known.fields, [](const JavaField& field) { return !field.type; });
    for (JavaMethod& method : known.methods) {
      if (method.name == "bits" && method.body) method.body = refusals + *method.body;
    }
  }

  /// Of an enumerator that repeats an earlier one.
  static JavaCode valueOf(JavaClass& type, JavaClass& known, const std::string& name) {
    const JavaField& original =
        *std::ranges::find(type.fields, findField(type, name)->value, &JavaField::value);
    return findField(known, original.name)->value;
  }

  Versions<JavaClass> type_;
  Versions<JavaClass> known_;
  const PlatformCode* code_;
  std::vector<Enumerator> enumerators_;
};

bool isConstant(const JavaField& field) {
  return field.type && !field.modifiers.contains(Modifier::Private) && field.name != "INSTANCE$";
}

/// A constant that is text on one platform and a number on another is two constants.
void separateByType(const Versions<JavaClass>& type, const Platforms& platforms) {
  for (const Versions<JavaField>& field : fieldsOf(type)) {
    for (const size_t platform : PlatformCode::setOf(field)) {
      if (field[platform]->type == firstOf(field).type) continue;
      std::string name = field[platform]->name + suffixFor(platforms[platform].platform);
      while (std::ranges::any_of(
          presentIn(type), [&](JavaClass* each) { return findField(*each, name) != nullptr; })) {
        name += '_';
      }
      field[platform]->name = name;
    }
  }
}

/// A field cannot throw, but the initialiser of its class can, and Java runs that only when one of
/// the class's own fields is read. So what some platform lacks is inherited from an interface.
void moveToHolders(const Versions<JavaClass>& type, const PlatformCode& code,
                   std::vector<std::map<JavaClassName, JavaClass>>& holders) {
  const JavaClassName& owner = firstOf(type).name;
  for (const Versions<JavaField>& field : fieldsOf(type)) {
    const Set on = PlatformCode::setOf(field);
    if (code.isAll(on) || !isConstant(firstOf(field))) continue;
    JavaClassName name{owner.package, replaced(owner.path, ".", "$$")};
    for (const size_t platform : on) name.path += '$' + code.identifierOf(platform);
    for (const size_t platform : on) {
      const auto [entry, isNew] = holders[platform].try_emplace(name, JavaClass{.name = name});
      if (isNew) {
        entry->second.doc.notes = {fmt::format("Constants of {}.", owner.path)};
        JavaClass& heir = *type[platform];
        (heir.is(JavaClass::Kind::Interface) ? heir.extends : heir.implements).emplace_back(name);
      }
      JavaField& moved = entry->second.fields.emplace_back(*field[platform]);
      moved.modifiers.clear();
      code.note(moved.doc, on, "reading it throws ExceptionInInitializerError");
      const bool isNarrow = moved.type == Primitive::Byte || moved.type == Primitive::Short;
      moved.value = JavaCode{carrierClass("CurrentPlatform"), ".constant(", name, ".class, ",
                             isNarrow ? '(' + moved.type->display() + ") " : ""} +
                    moved.value + ")";
      field[platform]->name.clear();
    }
  }
  for (JavaClass* each : presentIn(type)) {
    std::erase_if(each->fields, [](const JavaField& field) { return field.name.empty(); });
  }
}

}  // namespace

void reconcileConstants(Platforms& platforms, const PlatformCode& code) {
  const std::vector<Versions<JavaClass>> classes = classesOf(platforms);
  std::map<JavaClassName, Versions<JavaClass>> enums;
  std::vector<std::map<JavaClassName, JavaClass>> holders(platforms.size());
  for (const Versions<JavaClass>& type : classes) {
    if (hasAnnotation<at::NativeEnum>(firstOf(type).annotations)) {
      enums[firstOf(type).name] = type;
    } else if (!firstOf(type).is(JavaClass::Kind::Enum)) {
      separateByType(type, platforms);
      moveToHolders(type, code, holders);
    }
  }
  for (const Versions<JavaClass>& known : classes) {
    if (!firstOf(known).is(JavaClass::Kind::Enum)) continue;
    const Versions<JavaClass>& type = enums.at(firstOf(known).implements.front().name);
    if (PlatformCode::setOf(type) == PlatformCode::setOf(known)) {
      EnumCompleter(type, known, code).complete();
    }
  }
  for (size_t platform = 0; platform < platforms.size(); ++platform) {
    for (auto& [name, holder] : holders[platform]) {
      platforms[platform].classes.push_back(std::move(holder));
    }
  }
}

}  // namespace cxxtract
