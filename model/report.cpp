#include "model/report.h"

#include <map>

namespace cxxtract {
namespace {

template <class Value>
using Words = std::map<Value, std::string_view>;

template <class Value>
const Words<Value> kWords;

template <>
const Words<ReportKind> kWords<ReportKind>{
    {ReportKind::Class, "class"},
    {ReportKind::Struct, "struct"},
    {ReportKind::Union, "union"},
    {ReportKind::Enum, "enum"},
    {ReportKind::Enumerator, "enumerator"},
    {ReportKind::Typedef, "typedef"},
    {ReportKind::Function, "function"},
    {ReportKind::Method, "method"},
    {ReportKind::Constructor, "constructor"},
    {ReportKind::Destructor, "destructor"},
    {ReportKind::Field, "field"},
    {ReportKind::Variable, "variable"},
    {ReportKind::Constant, "constant"},
    {ReportKind::Macro, "macro"},
    {ReportKind::Template, "template"},
    {ReportKind::Subclass, "subclass"},
};

template <>
const Words<SkipReason> kWords<SkipReason>{
    {SkipReason::AbstractClass, "abstract-class"},
    {SkipReason::AmbiguousBase, "ambiguous-base"},
    {SkipReason::Deleted, "deleted"},
    {SkipReason::DoesNotCompile, "does-not-compile"},
    {SkipReason::Duplicate, "duplicate"},
    {SkipReason::ExceptionClass, "exception-class"},
    {SkipReason::Excluded, "excluded"},
    {SkipReason::Foreign, "foreign"},
    {SkipReason::Imported, "imported"},
    {SkipReason::IncompleteType, "incomplete-type"},
    {SkipReason::Internal, "internal"},
    {SkipReason::LiteralOperator, "literal-operator"},
    {SkipReason::MissingSymbol, "missing-symbol"},
    {SkipReason::NoJavaForm, "no-java-form"},
    {SkipReason::NotAnExpression, "not-an-expression"},
    {SkipReason::SmartPointer, "smart-pointer"},
    {SkipReason::StandardExtension, "standard-extension"},
    {SkipReason::TemplateDepth, "template-depth"},
    {SkipReason::TooLarge, "too-large"},
    {SkipReason::TooManyEnumerators, "too-many-enumerators"},
    {SkipReason::TooManyMembers, "too-many-members"},
    {SkipReason::TooManyParameters, "too-many-parameters"},
    {SkipReason::Uninstantiated, "uninstantiated"},
    {SkipReason::UnknownLayout, "unknown-layout"},
    {SkipReason::Unnameable, "unnameable"},
    {SkipReason::UnsupportedType, "unsupported-type"},
    {SkipReason::UntypedMacro, "untyped-macro"},
    {SkipReason::VirtualBase, "virtual-base"},
};

template <>
const Words<Via> kWords<Via>{
    {Via::Stub, "stub"},         {Via::Symbol, "symbol"},     {Via::Offset, "offset"},
    {Via::Constant, "constant"}, {Via::Bytecode, "bytecode"},
};

template <>
const Words<Fate> kWords<Fate>{
    {Fate::Transient, "transient"}, {Fate::Borrowed, "borrowed"}, {Fate::Kept, "kept"},
    {Fate::Owned, "owned"},         {Fate::Adopted, "adopted"},   {Fate::Destroyed, "destroyed"},
};

template <>
const Words<Evidence> kWords<Evidence>{
    {Evidence::Rule, "rule"},       {Evidence::Attribute, "attribute"},
    {Evidence::Source, "source"},   {Evidence::MachineCode, "machine-code"},
    {Evidence::Types, "types"},     {Evidence::Name, "name"},
    {Evidence::Default, "default"},
};

}  // namespace

std::string_view wordFor(ReportKind kind) { return kWords<ReportKind>.at(kind); }
std::string_view wordFor(SkipReason reason) { return kWords<SkipReason>.at(reason); }
std::string_view wordFor(Via via) { return kWords<Via>.at(via); }
std::string_view wordFor(Fate fate) { return kWords<Fate>.at(fate); }
std::string_view wordFor(Evidence evidence) { return kWords<Evidence>.at(evidence); }

std::string_view inPlainWords(Evidence evidence) {
  static const Words<Evidence> words{
      {Evidence::Rule, "a rule"},
      {Evidence::Attribute, "an attribute"},
      {Evidence::Source, "the source"},
      {Evidence::MachineCode, "the library's machine code"},
      {Evidence::Types, "the types"},
      {Evidence::Name, "the types and the names"},
      {Evidence::Default, "no sign of anything else"},
  };
  return words.at(evidence);
}

template <class Value>
std::optional<Value> valueOfWord(std::string_view word) {
  for (const auto& [value, its] : kWords<Value>) {
    if (its == word) return value;
  }
  return std::nullopt;
}

template std::optional<ReportKind> valueOfWord(std::string_view word);
template std::optional<SkipReason> valueOfWord(std::string_view word);
template std::optional<Via> valueOfWord(std::string_view word);
template std::optional<Fate> valueOfWord(std::string_view word);
template std::optional<Evidence> valueOfWord(std::string_view word);

}  // namespace cxxtract
