#include "reader/x86/system_v.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/MathExtras.h>

#include "reader/x86/lifter.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

constexpr unsigned kIntegerRegisters = 6;
constexpr unsigned kFloatRegisters = 8;

std::vector<std::optional<unsigned>> place(llvm::ArrayRef<Passing> arguments) {
  std::vector<std::optional<unsigned>> words;
  unsigned integers = 0;
  unsigned floats = 0;
  unsigned stack = 0;
  for (const Passing& argument : arguments) {
    const unsigned size = llvm::divideCeil(argument.size, kWordSize);
    if (argument.kind == Passing::Kind::Integer && integers + size <= kIntegerRegisters) {
      words.emplace_back(integers);
      integers += size;
    } else if (argument.kind == Passing::Kind::Float && floats < kFloatRegisters) {
      words.emplace_back();
      ++floats;
    } else {
      stack = llvm::alignTo(stack, llvm::divideCeil(argument.alignment, kWordSize));
      words.emplace_back(kIntegerRegisters + stack);
      stack += size;
    }
  }
  return words;
}

Relocation relocationOf(unsigned type) {
  switch (type) {
    case llvm::ELF::R_X86_64_64:
    case llvm::ELF::R_X86_64_GLOB_DAT:
    case llvm::ELF::R_X86_64_JUMP_SLOT:
      return Relocation::Absolute;
    case llvm::ELF::R_X86_64_RELATIVE:
      return Relocation::Relative;
    case llvm::ELF::R_X86_64_PC32:
    case llvm::ELF::R_X86_64_PLT32:
      return Relocation::Distance;
    case llvm::ELF::R_X86_64_GOTPCREL:
    case llvm::ELF::R_X86_64_GOTPCRELX:
    case llvm::ELF::R_X86_64_REX_GOTPCRELX:
      return Relocation::SlotDistance;
    default:
      return Relocation::Other;
  }
}

Convention makeConvention() {
  Convention convention{.argumentRegisters = {kRdi, kRsi, kRdx, kRcx, kR8, kR9},
                        .resultRegisters = {kRax, kRdx},
                        .scratchRegisters = {kRax, kRcx, kRdx, kRsi, kRdi, kR8, kR9, kR10, kR11},
                        .returnAddressSize = kWordSize,
                        .place = place};
  for (Register lane = kFirstVector; lane < kRegisterCount; ++lane) {
    convention.scratchRegisters.push_back(lane);
  }
  return convention;
}

}  // namespace

const Processor& systemV() {
  static const Processor kProcessor{
      .convention = makeConvention(),
      .elfMachine = llvm::ELF::EM_X86_64,
      .elfRelocation = relocationOf,
      .makeLifter = [](Image& image) { return makeLifter(image, systemV().convention); }};
  return kProcessor;
}

}  // namespace cxxtract::reader::x86
