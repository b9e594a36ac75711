#include "mapping/assemble/enums.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "mapping/bind/methods.h"
#include "mapping/bind/route.h"
#include "mapping/forms/operation_report.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

// An enum's constants are made in one method, which may have 64 KiB of code.
constexpr size_t kMostKnown = 3000;

class EnumWriter {
 public:
  EnumWriter(PlanBuilder& builder, const Enum& enumeration)
      : builder_(&builder),
        enum_(&enumeration),
        name_(builder.names.of(enumeration)),
        type_(&builder.classes.add(name_)),
        known_(&builder.classes.add(nested("Known"))),
        unlisted_(&builder.classes.add(nested("Unlisted"))),
        isInt_(std::ranges::all_of(enumeration.enumerators,
                                   [&](const Enumerator& enumerator) {
                                     return enumerator.value >=
                                                (enumeration.underlying->isSigned ? INT_MIN : 0) &&
                                            enumerator.value <= INT_MAX;
                                   }) &&
               (!enumeration.enumerators.empty() || enumeration.underlying->size <= sizeof(int))) {}

  void write(const MemberScope& scope) {
    declareTypes();
    addConstants();
    addValue();
    addOf();
    addOperators(scope);
  }

 private:
  /// Enumerators are fields, as are the constants of the classes around them.
  [[nodiscard]] bool isField(const std::string& name) const {
    for (const Record* outer = enum_->parent; outer != nullptr; outer = outer->parent) {
      if (builder_->names.isConstantOf(*outer, name)) return true;
    }
    return std::ranges::count(enum_->enumerators, name, &Enumerator::name) > 0;
  }

  /// A field hides a class of its name.
  JavaClassName nested(std::string wish) {
    while (isField(wish)) wish += '_';
    return builder_->names.invent(name_, wish);
  }

  void declareTypes() {
    type_->cppName = enum_->qualifiedName;
    type_->doc = docOf(*enum_);
    type_->modifiers.insert(Modifier::Sealed);
    type_->extends = {runtimeClass("CppEnum")};
    type_->annotations = {at::NativeEnum{builder_->inputs.library(), enum_->qualifiedName,
                                         scalarOf(*enum_->underlying).value_or(Scalar{}).as}};
    known_->doc.notes = {"The values that have a name, for use in a switch."};
    known_->kind = JavaClass::Kind::Enum;
    unlisted_->doc.notes = {"Any other value, such as a combination of flags."};
    unlisted_->kind = JavaClass::Kind::Record;
    unlisted_->components = {{.type = Primitive::Long, .name = "bits"}};
    known_->modifiers = unlisted_->modifiers = {};
    known_->implements = unlisted_->implements = {name_};
  }

  void addConstants() {
    std::set<std::string> taken;
    for (const Enumerator& enumerator : enum_->enumerators)
      taken.insert(javaSpelling(builder_->inputs.rules.nameOf(enumerator)));
    std::set<std::string> given;
    for (const Enumerator& enumerator : enum_->enumerators) {
      std::string name = javaSpelling(builder_->inputs.rules.nameOf(enumerator));
      const auto isLocked = [&] { return builder_->ledger.locks(memberKey(name_, name)); };
      if (const auto locked = builder_->ledger.lockedField(name_, enumerator, name)) {
        name = *locked;
      } else if (isJavaKeyword(name) || builder_->names.hidesPackage(name) || isLocked() ||
                 !given.insert(name).second) {
        while (isLocked() || !taken.insert(name).second) name += '_';
      }
      addConstant(enumerator, name);
    }
    known_->fields.push_back({.modifiers = {Modifier::Private, Modifier::Final},
                              .type = Primitive::Long,
                              .name = "bits$"});
    known_->methods.push_back({.name = known_->name.simple(),
                               .parameters = {{.type = Primitive::Long, .name = "bits"}},
                               .body = "bits$ = bits;"});
    known_->methods.push_back(overriding(Primitive::Long, "bits", "return bits$;"));
  }

  void addConstant(const Enumerator& enumerator, const std::string& name) {
    // A skipped enum that is still mentioned keeps its constants.
    std::optional<Skip> skip = builder_->inputs.rules.skipOf(*enum_)
                                   ? std::nullopt
                                   : builder_->inputs.rules.skipOf(enumerator);
    if (type_->fields.size() == kMostKnown) {
      skip = {SkipReason::TooManyEnumerators,
              fmt::format("Java has room for {}. Use of({}).", kMostKnown, enumerator.value)};
    }
    if (enum_->origin == Origin::Own) {
      ReportEntry& entry = builder_->report.entryOf(enumerator, ReportKind::Enumerator);
      entry.via = Via::Constant;
      entry.skip = skip;
      if (!skip) Reporter::bind(entry, fmt::format("{}.{}", name_.qualified(), name));
    }
    if (skip) return;
    builder_->ledger.give(memberKey(name_, name), enumerator.qualifiedName);
    const auto [first, isNew] = byValue_.try_emplace(enumerator.value, name);
    if (isNew)
      known_->fields.push_back({.doc = docOf(enumerator),
                                .name = name,
                                .value = integerLiteral(enumerator.value, Primitive::Long)});
    type_->fields.push_back({.doc = docOf(enumerator),
                             .type = classInScope(name_.simple()),
                             .name = name,
                             .value = known_->name.simple() + '.' + first->second});
  }

  static JavaMethod overriding(const JavaType& result, const std::string& name,
                               const JavaCode& body) {
    return {.annotations = {at::Override{}},
            .modifiers = {Modifier::Public},
            .result = result,
            .name = name,
            .body = body};
  }

  void addValue() {
    const JavaType type = isInt_ ? Primitive::Int : Primitive::Long;
    const bool mayNotFit = isInt_ && enum_->underlying->size > sizeof(int);
    JavaMethod value{.result = type, .name = "value"};
    value.doc.notes = {mayNotFit
                           ? "The number. One that needs more than an int throws; bits() gives any."
                           : "The number."};
    type_->methods.push_back(value);
    const JavaCode plain = isInt_ ? "return (int) bits();" : "return bits();";
    known_->methods.push_back(overriding(type, "value", plain));
    unlisted_->methods.push_back(overriding(
        type, "value",
        mayNotFit ? JavaCode{"return ", javaLang("Math"), ".toIntExact(bits);"} : plain));
    unlisted_->methods.push_back(
        overriding(javaLang("String"), "toString",
                   fmt::format("return {} + bits + \")\";", javaString(name_.simple() + '('))));
  }

  void addOf() {
    const Type& underlying = *enum_->underlying;
    JavaCode body;
    if (isInt_ && !underlying.isSigned && underlying.size == sizeof(int)) {
      body +=
          "// value() gives the upper half of the unsigned range as negative ints.\n"
          "if (value < 0 && value == (int) value) value &= 0xFFFFFFFFL;\n";
    }
    if (underlying.size < sizeof(std::int64_t)) {
      const std::int64_t count =
          underlying.is(Type::Kind::Bool) ? 2 : std::int64_t{1} << (underlying.size * CHAR_BIT);
      const std::int64_t least = underlying.isSigned ? -count / 2 : 0;
      body += {fmt::format("if (value < {}L || value > {}L) {{\n", least, least + count - 1),
               "  throw new ",
               javaLang("IllegalArgumentException"),
               "(value + ",
               javaString(" is out of range for " + enum_->qualifiedName),
               ");\n}\n"};
    }
    std::string cases;
    for (const auto& [value, name] : byValue_) {
      const std::string constant = known_->name.simple() + '.' + name;
      if (value >= INT_MIN && value <= INT_MAX) {
        cases += fmt::format("    case {}: return {};\n", value, constant);
      } else {
        body += fmt::format("if (value == {}L) return {};\n", value, constant);
      }
    }
    if (!cases.empty())
      body += fmt::format("if (value == (int) value) {{\n  switch ((int) value) {{\n{}  }}\n}}\n",
                          cases);
    body += fmt::format("return new {}(value);", unlisted_->name.simple());
    JavaMethod of{.modifiers = {Modifier::Static},
                  .result = classInScope(name_.simple()),
                  .name = "of",
                  .parameters = {{.type = Primitive::Long, .name = "value"}},
                  .body = body};
    of.doc.notes = {"The constant with this number, or else an unlisted value."};
    type_->methods.push_back(of);
  }

  /// A default method would make Known's initialisation start the interface's, which needs Known.
  void addOperators(const MemberScope& scope) {
    std::vector<JavaMethod> natives;
    for (const Member* member : boundMembers(scope)) {
      natives.push_back(member->method.value_or(JavaMethod{}));
    }
    if (natives.empty()) return;
    const size_t first = type_->methods.size();
    addStatics(*builder_, *type_, scope, natives);
    for (size_t i = first; i < type_->methods.size(); ++i) {
      JavaMethod& declared = type_->methods[i];
      JavaMethod method =
          overriding(*declared.result, declared.name,
                     JavaCode{"var ", declared.parameters[0].name, " = this;\n"} + *declared.body);
      declared.parameters.erase(declared.parameters.begin());
      declared.modifiers.clear();
      declared.body.reset();
      method.parameters = declared.parameters;
      known_->methods.push_back(method);
      unlisted_->methods.push_back(method);
    }
  }

  PlanBuilder* builder_;
  const Enum* enum_;
  JavaClassName name_;
  JavaClass* type_;
  JavaClass* known_;
  JavaClass* unlisted_;
  bool isInt_;
  std::map<std::int64_t, std::string> byValue_;
};

}  // namespace

void addEnum(PlanBuilder& builder, MemberScopes& scopes, const Enum& enumeration) {
  EnumWriter(builder, enumeration).write(scopes.of(enumeration));
}

}  // namespace cxxtract
