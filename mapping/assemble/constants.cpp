#include "mapping/assemble/constants.h"

#include <fmt/format.h>
#include <cmath>
#include "mapping/bind/methods.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/data_members.h"

namespace cxxtract {
namespace {

// One method of at most 64 KiB sets the constants that are not literals.
constexpr size_t kMostConstants = 6000;

std::string floatingLiteral(double value, Primitive type) {
  const char* suffix = type == Primitive::Float ? "f" : "";
  if (std::isnan(value)) return fmt::format("0.0{0} / 0.0{0}", suffix);
  if (std::isinf(value)) return fmt::format("{1}1.0{0} / 0.0{0}", suffix, value < 0 ? "-" : "");
  std::string digits = type == Primitive::Float ? fmt::format("{}", static_cast<float>(value))
                                                : fmt::format("{}", value);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return digits + suffix;
}

JavaField fieldFor(PlanBuilder& builder, const Variable& variable, const Constant& constant) {
  JavaField field{.doc = docOf(variable)};
  const Type& type = variable.type->target();
  if (const auto* text = std::get_if<std::string>(&constant)) {
    field.type = javaLang("String");
    field.value = javaString(*text);
  } else if (type.is(Type::Kind::Enum)) {
    field.type = builder.javaOf(*type.enumeration);
    field.value = {*field.type, ".of(",
                   integerLiteral(std::get<std::int64_t>(constant), Primitive::Long), ")"};
  } else {
    const Primitive primitive = scalarOf(type).value_or(Scalar{}).value;
    field.type = primitive;
    const auto* real = std::get_if<double>(&constant);
    field.value = real != nullptr ? floatingLiteral(*real, primitive)
                                  : integerLiteral(std::get<std::int64_t>(constant), primitive);
  }
  return field;
}

}  // namespace

std::vector<JavaField> constantsOf(PlanBuilder& builder, const MemberScope& scope) {
  std::set<std::string> realNames;
  for (const Variable* variable : scope.constants) realNames.insert(javaNameOf(builder, *variable));
  std::map<std::string, JavaCode> values;
  std::vector<JavaField> fields;
  for (const Variable* variable : scope.constants) {
    JavaField field = fieldFor(builder, *variable, variable->constant.value_or(Constant{}));
    const std::string wish = javaNameOf(builder, *variable);
    const std::optional<std::string> locked =
        builder.ledger.lockedField(scope.name, *variable, wish);
    field.name = locked.value_or(wish);
    const auto isSpokenFor = [&](const std::string& name) {
      return (name != wish && realNames.contains(name)) ||
             (!values.contains(name) && builder.ledger.locks(memberKey(scope.name, name)));
    };
    // `#define X X` repeats an enumerator, and that is no clash.
    while (isJavaKeyword(field.name) || builder.names.hidesPackage(field.name) ||
           (field.name != locked && isSpokenFor(field.name)) ||
           (values.contains(field.name) && values.at(field.name) != field.value)) {
      field.name += '_';
    }
    ReportEntry& entry = builder.report.entryOf(*variable, kindOf(*variable));
    entry.skip = builder.inputs.rules.skipOf(*variable);
    if (!entry.skip && scope.record != nullptr && fields.size() == kMostConstants) {
      entry.skip = {SkipReason::TooManyMembers,
                    fmt::format("A Java interface has room for {} constants. This one is {}.",
                                kMostConstants, field.value.display())};
    }
    if (entry.skip) continue;
    entry.via = Via::Constant;
    builder.ledger.give(memberKey(scope.name, field.name), variable->qualifiedName);
    Reporter::bind(
        entry, fmt::format("{} {}.{}", field.type->display(), scope.name.qualified(), field.name));
    if (values.emplace(field.name, field.value).second) fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace cxxtract
