#include "extractor/selection/unknown_layouts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "compiler/gcc_layout.h"

namespace cxxtract {
namespace {

using Cause = const clang::RecordDecl*;

constexpr const char* kSplitAdvice =
    "differs between GCC and Clang, as an empty [[no_unique_address]] member stands between "
    "bit-fields. Move that member, or build the library with Clang.";

constexpr const char* kPackedAdvice =
    "differs between GCC and Clang on Windows, as it has packed bit-fields beside a base, a "
    "virtual method or a member that is not packed. Pack it with `#pragma pack(1)` instead.";

/// In C, the compilers differ only about packed bit-fields. Null if it holds none of those.
Cause causeInStruct(const clang::RecordDecl* any) {
  const clang::RecordDecl* record = any == nullptr ? nullptr : any->getDefinition();
  if (record == nullptr || alignsPackedBitFields(*record)) return record;
  for (const clang::FieldDecl* field : record->fields()) {
    const clang::Type* held = field->getType()->getBaseElementTypeUnsafe();
    if (const Cause cause = causeInStruct(held->getAsRecordDecl())) return cause;
  }
  return nullptr;
}

class Skipper {
 public:
  Skipper(DoubtfulLayouts& layouts, DeclarationTable& table, const ExtractOptions& options)
      : layouts_(layouts),
        table_(table),
        advice_(options.compilers.contains(Compiler::Clang)
                    ? "differs between GCC and Clang, and the linked code is from both; Clang "
                      "compiles --source. Build all of it with one of them, and link it with -l."
                    : "depends on the standard that GCC compiled the library in. Give that "
                      "standard: --std c++17 or --std c++20.") {}

  Cause causeIn(const Record* record) {
    if (record == nullptr) return nullptr;
    const auto* decl = llvm::dyn_cast<clang::RecordDecl>(table_.stateOf(*record).decl);
    const auto* ofCxx = llvm::dyn_cast_or_null<clang::CXXRecordDecl>(decl);
    return ofCxx != nullptr ? layouts_.causeIn(*ofCxx) : causeInStruct(decl);
  }

  /// With `allowsHandle`, a pointer or a reference to a class of the library is no cause.
  Cause causeIn(const Type* type, bool allowsHandle) {
    if (type == nullptr) return nullptr;
    const Record* target = type->isIndirect() ? type->inner->record : nullptr;
    if (allowsHandle && target != nullptr && target->origin == Origin::Own) return nullptr;
    Cause cause = causeIn(type->record);
    if (cause == nullptr) cause = causeIn(type->inner, allowsHandle);
    for (const Type* parameter : type->parameters) {
      if (cause == nullptr) cause = causeIn(parameter, allowsHandle);
    }
    return cause;
  }

  void skip(Declaration& declaration, Cause cause) {
    if (cause == nullptr || declaration.skip) return;
    const std::string name =
        table_.speller().display.type(table_.unit().context().getCanonicalTagType(cause));
    const auto* ofCxx = llvm::dyn_cast<clang::CXXRecordDecl>(cause);
    std::string_view advice = ofCxx != nullptr && splitsBitFields(*ofCxx) ? kSplitAdvice : advice_;
    if (alignsPackedBitFields(*cause)) advice = kPackedAdvice;
    declaration.skip = {SkipReason::UnknownLayout,
                        fmt::format("The layout of {} {}", name, advice)};
    if (declaration.origin == Origin::Own) names_[advice].insert(name);
  }

  [[nodiscard]] std::string warning() const {
    std::vector<std::string> lines;
    for (const auto& [advice, names] : names_) {
      lines.push_back(fmt::format("some declarations are skipped, since the layout of {} {}",
                                  fmt::join(names, ", "), advice));
    }
    return fmt::to_string(fmt::join(lines, "\n"));
  }

 private:
  DoubtfulLayouts& layouts_;
  DeclarationTable& table_;
  const char* advice_;
  std::map<std::string_view, std::set<std::string>> names_;  // by the advice for them
};

}  // namespace

void skipUnknownLayouts(DoubtfulLayouts& layouts, DeclarationTable& table,
                        const FunctionImporter& functions, const ExtractOptions& options) {
  Api& api = table.api();
  Skipper skipper(layouts, table, options);
  for (Function& function : api.functions) {
    skipper.skip(function, skipper.causeIn(function.parent));
    skipper.skip(function, skipper.causeIn(function.result, !function.hasBody));
    for (const Parameter& parameter : function.parameters) {
      skipper.skip(function, skipper.causeIn(parameter.type, !function.hasBody));
    }
  }
  for (const auto& [offer, function] : functions.byOffer()) {
    if (function != nullptr && !function->skip) {
      skipper.skip(*function, layouts.causeInCodeOf(*offer.first->getAsFunction()));
    }
  }
  for (Field& field : api.fields) {
    skipper.skip(field, skipper.causeIn(field.parent));
    skipper.skip(field, skipper.causeIn(field.type, true));
  }
  for (Variable& variable : api.variables) {
    skipper.skip(variable, skipper.causeIn(variable.parent));
    skipper.skip(variable, skipper.causeIn(variable.type, true));
  }
  for (Record& record : api.records) {
    if (const Cause cause = skipper.causeIn(&record)) {
      skipper.skip(record, cause);
      record.isComplete = false;
      record.bases.clear();
    }
  }
  if (const std::string warning = skipper.warning(); !warning.empty() && options.note) {
    options.note(warning);
  }
}

}  // namespace cxxtract
