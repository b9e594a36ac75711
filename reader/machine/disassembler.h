// LLVM's disassembler for one processor.
#pragma once

#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/Support/Regex.h>

#include <memory>
#include <optional>
#include <vector>

#include "reader/code/operations.h"

namespace cxxtract::reader {

class Disassembler {
 public:
  struct Decoded {
    llvm::MCInst raw;
    Address next = 0;
  };

  Disassembler(const char* triple, const char* features);
  Disassembler(const Disassembler&) = delete;
  Disassembler& operator=(const Disassembler&) = delete;
  ~Disassembler();

  /// None for bytes that are no instruction.
  [[nodiscard]] std::optional<Decoded> decode(llvm::ArrayRef<std::uint8_t> bytes,
                                              Address address) const;

  [[nodiscard]] const llvm::MCRegisterInfo& registers() const;
  [[nodiscard]] const llvm::MCInstrInfo& opcodes() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// LLVM does not install its tables of opcodes, so they are sorted by name. The first match counts.
template <class Form>
class FormTable {
 public:
  FormTable(const llvm::MCInstrInfo& opcodes, llvm::ArrayRef<std::pair<Form, const char*>> patterns,
            Form otherwise)
      : opcodes_(opcodes), otherwise_(otherwise), forms_(opcodes.getNumOpcodes()) {
    for (const auto& [form, pattern] : patterns) {
      patterns_.emplace_back(form, llvm::Regex(std::string("^(") + pattern + ")$"));
    }
  }

  Form of(unsigned opcode) {
    std::optional<Form>& form = forms_[opcode];
    if (!form) {
      const auto found = llvm::find_if(patterns_, [&](const auto& pattern) {
        return pattern.second.match(opcodes_.getName(opcode));
      });
      form = found == patterns_.end() ? otherwise_ : found->first;
    }
    return *form;
  }

 private:
  const llvm::MCInstrInfo& opcodes_;
  Form otherwise_;
  std::vector<std::pair<Form, llvm::Regex>> patterns_;
  std::vector<std::optional<Form>> forms_;  // by opcode
};

}  // namespace cxxtract::reader
