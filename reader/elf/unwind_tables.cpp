#include "reader/elf/unwind_tables.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/DebugInfo/DWARF/LowLevel/DWARFCFIProgram.h>
#include <llvm/DebugInfo/DWARF/LowLevel/DWARFDataExtractorSimple.h>

#include <algorithm>

#include "reader/files/call_sites.h"
#include "reader/files/cursor.h"

namespace cxxtract::reader {
namespace {

namespace dwarf = llvm::dwarf;

/// What the entries for several functions have in common.
struct Common {
  bool hasAugmentation = false;
  std::uint8_t addressEncoding = dwarf::DW_EH_PE_absptr;
  std::uint8_t tableEncoding = dwarf::DW_EH_PE_omit;
  Address codeAlignment = 1;
};

struct Function {
  Extent code;
  Address exceptionTable = 0;
  Extent instructions;  // that describe its frame
  Address codeAlignment = 1;
};

struct Handlers {
  CallSites sites;
  std::map<Address, std::int32_t> pushedBytes;  // from each address on
};

Common readCommon(Cursor& cursor) {
  Common common;
  const std::uint8_t version = cursor.byte();
  const llvm::StringRef augmentation = cursor.text();
  common.codeAlignment = cursor.number();
  cursor.number();                                 // the alignment of data
  version == 1 ? cursor.byte() : cursor.number();  // the register of the return address
  for (const char letter : augmentation) {
    if (letter == 'z') {
      common.hasAugmentation = true;
      cursor.number();
    } else if (letter == 'P') {
      cursor.pointer(cursor.byte());
    } else if (letter == 'L') {
      common.tableEncoding = cursor.byte();
    } else if (letter == 'R') {
      common.addressEncoding = cursor.byte();
    }
  }
  return common;
}

Function readFunction(Cursor& cursor, const Common& common, Address end) {
  Function function{.codeAlignment = common.codeAlignment};
  function.code.start = cursor.pointer(common.addressEncoding);
  function.code.end = function.code.start + cursor.pointer(common.addressEncoding & 0x0F);
  if (common.hasAugmentation) {
    const std::uint64_t size = cursor.number();
    const std::uint64_t next = cursor.address() + size;
    if (common.tableEncoding != dwarf::DW_EH_PE_omit) {
      function.exceptionTable = cursor.pointer(common.tableEncoding);
    }
    cursor.moveTo(next);
  }
  function.instructions = {static_cast<Address>(cursor.address()), end};
  return function;
}

class UnwindTables : public Unwinding {
 public:
  explicit UnwindTables(const Image& image) : image_(image) {}

  bool read(Address section) {
    std::map<std::uint64_t, Common> commons;
    Cursor cursor(image_, section);
    while (!cursor.isAtEnd() && cursor.isGood()) {
      const std::uint64_t start = cursor.address();
      const std::uint32_t size = cursor.word();
      const std::uint64_t body = cursor.address();
      if (size == 0) {
        continue;
      }
      if (const std::uint32_t back = cursor.word(); back == 0) {
        commons[start] = readCommon(cursor);
      } else if (const auto common = commons.find(body - back); common != commons.end()) {
        functions_.push_back(readFunction(cursor, common->second, body + size));
      } else {
        return false;
      }
      cursor.moveTo(body + size);
    }
    std::ranges::stable_sort(functions_, {}, startOf);
    return cursor.isGood();
  }

  [[nodiscard]] std::optional<Extent> functionAt(Address address) const override {
    const Function* function = find(address);
    return function == nullptr ? std::nullopt : std::optional(function->code);
  }

  std::optional<Landing> landingOf(Address call) override {
    const Function* function = find(call);
    if (function == nullptr || function->exceptionTable == 0) {
      return Landing();
    }
    const auto [entry, isNew] = handlers_.try_emplace(function->code.start);
    if (isNew) {
      entry->second = readHandlers(*function);
    }
    if (!entry->second) {
      return std::nullopt;
    }
    const Address pad = entry->second->sites.padOf(call);
    return Landing{pad,
                   pad == 0 ? 0 : std::prev(entry->second->pushedBytes.upper_bound(call))->second};
  }

 private:
  static Address startOf(const Function& function) { return function.code.start; }

  [[nodiscard]] const Function* find(Address address) const {
    const auto next = std::ranges::upper_bound(functions_, address, {}, startOf);
    return next != functions_.begin() && address < next[-1].code.end ? &next[-1] : nullptr;
  }

  [[nodiscard]] std::optional<Handlers> readHandlers(const Function& function) const {
    Handlers handlers;
    return handlers.sites.read(image_, function.exceptionTable, function.code.start) &&
                   readPushedBytes(function, handlers)
               ? std::optional(handlers)
               : std::nullopt;
  }

  bool readPushedBytes(const Function& function, Handlers& handlers) const {
    llvm::DWARFDataExtractorSimple data(image_.bytesAt(function.instructions.start), true,
                                        kWordSize);
    dwarf::CFIProgram program(function.codeAlignment, 1, llvm::Triple::UnknownArch);
    std::uint64_t offset = 0;
    if (llvm::errorToBool(program.parse(data, &offset,
                                        function.instructions.end - function.instructions.start))) {
      return false;
    }
    handlers.pushedBytes[0] = 0;
    Address address = function.code.start;
    for (const dwarf::CFIProgram::Instruction& instruction : program) {
      if (instruction.Opcode == dwarf::DW_CFA_GNU_args_size) {
        handlers.pushedBytes[address] = static_cast<std::uint16_t>(instruction.Ops[0]);
      } else if (llvm::is_contained({dwarf::DW_CFA_advance_loc, dwarf::DW_CFA_advance_loc1,
                                     dwarf::DW_CFA_advance_loc2, dwarf::DW_CFA_advance_loc4},
                                    instruction.Opcode)) {
        address += instruction.Ops[0] * function.codeAlignment;
      }
    }
    return true;
  }

  const Image& image_;
  std::vector<Function> functions_;
  std::map<Address, std::optional<Handlers>> handlers_;
};

}  // namespace

std::unique_ptr<Unwinding> readUnwindTables(const Image& image, llvm::ArrayRef<Address> sections) {
  auto tables = std::make_unique<UnwindTables>(image);
  return llvm::all_of(sections, [&](Address section) { return tables->read(section); })
             ? std::move(tables)
             : nullptr;
}

}  // namespace cxxtract::reader
