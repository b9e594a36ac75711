#include "reader/x86/windows.h"

#include <llvm/BinaryFormat/COFF.h>

#include "reader/x86/lifter.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

constexpr unsigned kPositionsInRegisters = 4;

// A callee keeps these vector registers, but for what AVX added to them.
constexpr Register kFirstSavedVector = 6;
constexpr Register kLastSavedVector = 15;

/// Each argument has one position, whatever its kind. A larger one is passed by its address.
std::vector<std::optional<unsigned>> place(llvm::ArrayRef<Passing> arguments) {
  std::vector<std::optional<unsigned>> words;
  unsigned position = 0;
  for (const Passing& argument : arguments) {
    const bool isFloat = argument.kind == Passing::Kind::Float;
    // Clang writes the address itself, so only a function that LLVM rewrote has a wide integer.
    const bool isWide = argument.size > kWordSize;
    words.push_back(isFloat && (isWide || position < kPositionsInRegisters)
                        ? std::nullopt
                        : std::optional(position));
    position += isFloat ? 1 : (argument.size + kWordSize - 1) / kWordSize;
  }
  return words;
}

Convention makeConvention() {
  Convention convention{.argumentRegisters = {kRcx, kRdx, kR8, kR9},
                        .resultRegisters = {kRax, kNoRegister},
                        .scratchRegisters = {kRax, kRcx, kRdx, kR8, kR9, kR10, kR11},
                        .returnAddressSize = kWordSize,
                        .homeSize = kPositionsInRegisters * kWordSize,
                        .place = place};
  for (Register lane = kFirstVector; lane < kRegisterCount; ++lane) {
    const Register vector = (lane - kFirstVector) / kLanes;
    if (vector < kFirstSavedVector || vector > kLastSavedVector ||
        (lane - kFirstVector) % kLanes == kLanes - 1) {
      convention.scratchRegisters.push_back(lane);
    }
  }
  return convention;
}

}  // namespace

const Processor& windows() {
  static const Processor kProcessor{
      .convention = makeConvention(),
      .coffMachine = llvm::COFF::IMAGE_FILE_MACHINE_AMD64,
      .makeLifter = [](Image& image) { return makeLifter(image, windows().convention); }};
  return kProcessor;
}

}  // namespace cxxtract::reader::x86
