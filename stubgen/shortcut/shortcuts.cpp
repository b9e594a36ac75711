#include "stubgen/shortcut/shortcuts.h"

#include <llvm/Support/EndianStream.h>

#include <optional>
#include <vector>

namespace cxxtract {
namespace {

constexpr std::int32_t kNone = -1;
constexpr size_t kLengthOfTag = 8;

/// A function that a shortcut relies on.
struct Callee {
  std::string name;             // that the binder looks up
  std::int32_t offset = kNone;  // from there to a pointer to the function, unless it is there
  std::string code;             // that it must have
};

std::string recordOf(std::int32_t slot, const std::vector<Callee>& callees,
                     const std::string& bytecode) {
  std::string record;
  llvm::raw_string_ostream stream(record);
  llvm::support::endian::Writer numbers(stream, llvm::endianness::big);
  const auto writeBytes = [&](const std::string& bytes) {
    numbers.write<std::uint32_t>(bytes.size());
    stream << bytes;
  };
  numbers.write(slot);
  writeBytes(bytecode);
  for (const Callee& callee : callees) {
    writeBytes(callee.name);
    numbers.write(callee.offset);
    writeBytes(callee.code);
  }
  return record;
}

class Settler {
 public:
  Settler(const LinkedCode& code, const std::string& fingerprint)
      : code_(code), tag_(fingerprint.substr(0, kLengthOfTag)) {}

  /// The binder calls the very address that it checks.
  void addFunction(const std::string& symbol) {
    if (std::string bytes = code_.shortCodeOf(symbol, {}); !bytes.empty()) {
      shortcuts.records[symbol] = recordOf(kNone, {{symbol, kNone, std::move(bytes)}}, "");
    }
  }

  void addStub(const std::string& stub, const std::vector<std::string>& symbols) {
    std::vector<Callee> callees;
    for (const std::string& symbol : symbols) {
      std::string bytes = code_.shortCodeOf(symbol, {});
      std::optional<Callee> callee = bytes.empty() ? std::nullopt : importOf(symbol);
      if (!callee) {
        return;
      }
      callee->code = std::move(bytes);
      callees.push_back(std::move(*callee));
    }
    shortcuts.records[stub] = recordOf(kNone, callees, "");
  }

  void addVirtual(const std::string& stub, const Overrider& overrider,
                  const std::string& bytecode) {
    // What a shared library has is always compared, so that an upgrade that changes it takes
    // effect.
    const bool isOwnCopy =
        !bytecode.empty() && !isShared(overrider.symbol) && !isShared(overrider.vtable);
    std::string bytes = isOwnCopy ? "" : shortCodeOf(overrider);
    if (!isOwnCopy && bytes.empty()) {
      return;
    }
    if (std::optional<Callee> callee = addressOf(overrider)) {
      callee->code = std::move(bytes);
      shortcuts.records[stub] = recordOf(overrider.slot, {*callee}, bytecode);
    }
  }

  Shortcuts shortcuts;

 private:
  [[nodiscard]] bool isShared(const std::string& symbol) const {
    const auto found = code_.symbols.find(symbol);
    return found != code_.symbols.end() && found->second == Provider::SharedLibrary;
  }

  [[nodiscard]] bool isWindows() const { return code_.target.is(Target::System::Windows); }

  Callee lookUp(const std::string& symbol, std::int32_t offset = kNone) {
    shortcuts.lookedUp.insert(symbol);
    return {symbol, offset};
  }

  /// The tag keeps another binding's variable from standing in, where a rebuilt library has none.
  std::optional<Callee> pointAt(const std::string& symbol) {
    if (isWindows()) {
      return std::nullopt;
    }
    const std::string pointer = "cxxtract_at_" + tag_ + symbol;
    shortcuts.pointers.emplace(pointer, symbol);
    return Callee{pointer, 0};
  }

  /// A DLL names the file of each import, but on Linux only the import itself tells where it leads.
  std::optional<Callee> importOf(const std::string& symbol) {
    if (!isShared(symbol)) {
      return pointAt(symbol);
    }
    return isWindows() ? lookUp(symbol) : Callee{"@" + symbol};
  }

  /// A library often hides its inline functions, and exports their vtable.
  [[nodiscard]] bool isOnlyInVtable(const Overrider& overrider) const {
    return !isShared(overrider.symbol) && isShared(overrider.vtable);
  }

  [[nodiscard]] std::string shortCodeOf(const Overrider& overrider) const {
    return isOnlyInVtable(overrider)
               ? code_.shortCodeOf(overrider.vtable, overrider.addressPoint + overrider.slot)
               : code_.shortCodeOf(overrider.symbol, {});
  }

  std::optional<Callee> addressOf(const Overrider& overrider) {
    if (isOnlyInVtable(overrider)) {
      return lookUp(overrider.vtable, overrider.addressPoint + overrider.slot);
    }
    return isShared(overrider.symbol) ? lookUp(overrider.symbol) : pointAt(overrider.symbol);
  }

  const LinkedCode& code_;
  std::string tag_;
};

}  // namespace

Shortcuts settleShortcuts(const StubSet& stubs, const Prospects& prospects, const LinkedCode& code,
                          const std::string& fingerprint) {
  Settler settler(code, fingerprint);
  for (const std::string& symbol : stubs.symbols) {
    settler.addFunction(symbol);
  }
  for (const Piece& piece : stubs.pieces) {
    const auto found = prospects.find(piece.name);
    if (found == prospects.end()) {
      continue;
    }
    const Prospect& prospect = found->second;
    if (prospect.overrider) {
      settler.addVirtual(piece.name, *prospect.overrider, prospect.bytecode);
    } else {
      settler.addStub(piece.name, prospect.callees);
    }
  }
  return std::move(settler.shortcuts);
}

}  // namespace cxxtract
