#include "reader/machine/disassembler.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

namespace cxxtract::reader {

struct Disassembler::Parts {
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> assembly;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  std::unique_ptr<llvm::MCInstrInfo> opcodes;
  std::unique_ptr<llvm::MCContext> context;
  std::unique_ptr<llvm::MCDisassembler> disassembler;
};

Disassembler::Disassembler(const char* triple, const char* features)
    : parts_(std::make_unique<Parts>()) {
  const llvm::Triple machine(triple);
  if (machine.isAArch64()) {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64Disassembler();
  } else {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Disassembler();
  }
  std::string problem;
  const llvm::Target& target = *llvm::TargetRegistry::lookupTarget(machine, problem);
  Parts& parts = *parts_;
  parts.registers.reset(target.createMCRegInfo(machine));
  parts.assembly.reset(target.createMCAsmInfo(*parts.registers, machine, {}));
  parts.subtarget.reset(target.createMCSubtargetInfo(machine, "", features));
  parts.opcodes.reset(target.createMCInstrInfo());
  parts.context = std::make_unique<llvm::MCContext>(machine, parts.assembly.get(),
                                                    parts.registers.get(), parts.subtarget.get());
  parts.disassembler.reset(target.createMCDisassembler(*parts.subtarget, *parts.context));
}

Disassembler::~Disassembler() = default;

std::optional<Disassembler::Decoded> Disassembler::decode(llvm::ArrayRef<std::uint8_t> bytes,
                                                          Address address) const {
  Decoded decoded;
  std::uint64_t size = 0;
  if (bytes.empty() ||
      parts_->disassembler->getInstruction(decoded.raw, size, bytes, address, llvm::nulls()) !=
          llvm::MCDisassembler::Success) {
    return std::nullopt;
  }
  decoded.next = address + size;
  return decoded;
}

const llvm::MCRegisterInfo& Disassembler::registers() const { return *parts_->registers; }

const llvm::MCInstrInfo& Disassembler::opcodes() const { return *parts_->opcodes; }

}  // namespace cxxtract::reader
