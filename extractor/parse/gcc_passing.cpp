#include "extractor/parse/gcc_passing.h"

#include <clang/AST/RecordLayout.h>

namespace cxxtract {
namespace {

constexpr std::uint64_t kRegisterBits = 64;
constexpr std::uint64_t kMostBits = 2 * kRegisterBits;  // x86-64 psABI, 3.2.3

/// Which of a value's two registers hold what, as a bit for each.
struct Registers {
  unsigned integers = 0;
  unsigned unnamedBits = 0;
};

unsigned registersAt(std::uint64_t offset, std::uint64_t bits) {
  return bits == 0 ? 0
                   : 1U << (offset / kRegisterBits) | 1U << ((offset + bits - 1) / kRegisterBits);
}

void classify(const clang::ASTContext& context, clang::QualType type, std::uint64_t offset,
              Registers& registers) {
  if (const auto* array = context.getAsConstantArrayType(type)) {
    const std::uint64_t step = context.getTypeSize(array->getElementType());
    for (std::uint64_t i = 0; step > 0 && i < array->getZExtSize(); ++i) {
      classify(context, array->getElementType(), offset + i * step, registers);
    }
    return;
  }
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr) {
    if (!type->hasFloatingRepresentation()) {
      registers.integers |= registersAt(offset, context.getTypeSize(type));
    }
    return;
  }
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(record);
  if (const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(record)) {
    for (const clang::CXXBaseSpecifier& base : derived->bases()) {
      const auto start = layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl());
      classify(context, base.getType(), offset + context.toBits(start), registers);
    }
  }
  for (const clang::FieldDecl* field : record->fields()) {
    const std::uint64_t start = offset + layout.getFieldOffset(field->getFieldIndex());
    if (!field->isBitField()) {
      classify(context, field->getType(), start, registers);
    } else {
      (field->isUnnamedBitField() ? registers.unnamedBits : registers.integers) |=
          registersAt(start, field->getBitWidthValue());
    }
  }
}

bool isPassedOtherwise(const clang::ASTContext& context, clang::QualType type) {
  const clang::RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr || !record->isCompleteDefinition() || record->isInvalidDecl() ||
      record->isDependentType() || !record->canPassInRegisters() ||
      context.getTypeSize(type) > kMostBits) {
    return false;
  }
  Registers registers;
  classify(context, type, 0, registers);
  return (registers.unnamedBits & ~registers.integers) != 0;
}

}  // namespace

bool isCalledOtherwiseByGcc(const TranslationUnit& unit, const clang::FunctionType& function) {
  const Target& target = unit.target();
  const auto differs = [&](clang::QualType type) {
    return target.is(Target::System::Windows) ? type->isFloat16Type()
                                              : isPassedOtherwise(unit.context(), type);
  };
  const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&function);
  return unit.layoutRule() != LayoutRule::Clang && target.is(Target::Architecture::X64) &&
         (differs(function.getReturnType()) ||
          (prototype != nullptr && llvm::any_of(prototype->param_types(), differs)));
}

}  // namespace cxxtract
