#include "reader/arm/aapcs.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/MathExtras.h>

#include "reader/arm/lifter.h"
#include "reader/arm/registers.h"

namespace cxxtract::reader::arm {
namespace {

constexpr unsigned kIntegerRegisters = 8;
constexpr unsigned kFloatRegisters = 8;
constexpr unsigned kResultAddress = 8;  // x8
constexpr unsigned kFirstStackWord = 9;
constexpr Register kLastScratch = 18;

// A callee keeps the first word of these vector registers.
constexpr Register kFirstSavedVector = 8;
constexpr Register kLastSavedVector = 15;

/// Once an argument does not fit in its kind of registers, no later one uses them.
std::vector<std::optional<unsigned>> place(llvm::ArrayRef<Passing> arguments) {
  std::vector<std::optional<unsigned>> words;
  unsigned integers = 0;
  unsigned floats = 0;
  unsigned stack = 0;
  for (const Passing& argument : arguments) {
    const unsigned size = llvm::divideCeil(argument.size, kWordSize);
    const unsigned alignment = argument.alignment > kWordSize ? 2 : 1;
    if (argument.kind == Passing::Kind::Integer) {
      integers = llvm::alignTo(integers, alignment) + size;
    } else if (argument.kind == Passing::Kind::Float) {
      floats += argument.floatCount;
    }
    if (argument.kind == Passing::Kind::ResultAddress) {
      words.emplace_back(kResultAddress);
    } else if (argument.kind == Passing::Kind::Integer && integers <= kIntegerRegisters) {
      words.emplace_back(integers - size);
    } else if (argument.kind == Passing::Kind::Float && floats <= kFloatRegisters) {
      words.emplace_back();
    } else {
      stack = llvm::alignTo(stack, alignment);
      words.emplace_back(kFirstStackWord + stack);
      stack += size;
    }
  }
  return words;
}

Relocation relocationOf(unsigned type) {
  switch (type) {
    case llvm::ELF::R_AARCH64_NONE:
      return Relocation::Other;
    case llvm::ELF::R_AARCH64_ABS64:
    case llvm::ELF::R_AARCH64_GLOB_DAT:
    case llvm::ELF::R_AARCH64_JUMP_SLOT:
      return Relocation::Absolute;
    case llvm::ELF::R_AARCH64_RELATIVE:
      return Relocation::Relative;
    case llvm::ELF::R_AARCH64_PREL32:
    case llvm::ELF::R_AARCH64_PLT32:
      return Relocation::Distance;
    case llvm::ELF::R_AARCH64_CALL26:
    case llvm::ELF::R_AARCH64_JUMP26:
    case llvm::ELF::R_AARCH64_CONDBR19:
    case llvm::ELF::R_AARCH64_TSTBR14:
    case llvm::ELF::R_AARCH64_ADR_PREL_LO21:
    case llvm::ELF::R_AARCH64_LD_PREL_LO19:
    case llvm::ELF::R_AARCH64_ADD_ABS_LO12_NC:
    case llvm::ELF::R_AARCH64_LDST64_ABS_LO12_NC:
    case llvm::ELF::R_AARCH64_LDST128_ABS_LO12_NC:
      return Relocation::Reference;
    case llvm::ELF::R_AARCH64_LD64_GOT_LO12_NC:
    case llvm::ELF::R_AARCH64_LD64_GOTPAGE_LO15:
    case llvm::ELF::R_AARCH64_GOT_LD_PREL19:
      return Relocation::SlotReference;
    default:
      // A page is among these, as the instruction that completes it names the symbol again.
      return Relocation::UnknownReference;
  }
}

Convention makeConvention() {
  Convention convention{.argumentRegisters = {0, 1, 2, 3, 4, 5, 6, 7, kResultAddress},
                        .resultRegisters = {0, 1},
                        .scratchRegisters = {kLink, kFlags},
                        .resultAddressWord = kResultAddress,
                        .countsVariadicsBack = true,
                        .place = place};
  for (Register id = 0; id <= kLastScratch; ++id) {
    convention.scratchRegisters.push_back(id);
  }
  for (Register lane = kFirstVector; lane < kFlags; ++lane) {
    const Register vector = (lane - kFirstVector) / kLanes;
    if (vector < kFirstSavedVector || vector > kLastSavedVector ||
        (lane - kFirstVector) % kLanes != 0) {
      convention.scratchRegisters.push_back(lane);
    }
  }
  return convention;
}

}  // namespace

const Processor& aapcs() {
  static const Processor kProcessor{
      .convention = makeConvention(),
      .elfMachine = llvm::ELF::EM_AARCH64,
      .elfRelocation = relocationOf,
      .makeLifter = [](Image& image) { return makeLifter(image, aapcs().convention); }};
  return kProcessor;
}

}  // namespace cxxtract::reader::arm
