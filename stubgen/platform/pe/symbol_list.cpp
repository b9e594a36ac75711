// Writes the table in which the support code's symbols.cpp finds what the binder calls. A DLL can
// export only 65,535 names, and none of another DLL's without failing to load when one is absent.
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <unordered_map>

#include "stubgen/platform/pe/pe_format.h"

namespace cxxtract {
namespace {

std::string literalOf(llvm::StringRef text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool isPlain = llvm::isPrint(letter) && letter != '"' && letter != '\\';
    literal += isPlain ? std::string(1, letter)
                       : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return literal + '"';
}

std::string operand(const std::string& symbol) {
  const auto isPlain = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  return llvm::all_of(symbol, isPlain) ? symbol : '"' + symbol + '"';
}

class Texts {
 public:
  std::string labelOf(const std::string& text) {
    const auto [entry, isNew] = labels_.try_emplace(text, fmt::format(".Lt{}", labels_.size()));
    if (isNew) {
      code += fmt::format("{}: .asciz {}\n", entry->second, literalOf(text));
    }
    return entry->second;
  }

  std::string code;

 private:
  std::unordered_map<std::string, std::string> labels_;
};

}  // namespace

TextFile PeFormat::printExports(const Exports& exports,
                                const std::vector<Library>& libraries) const {
  std::set<std::string> exported{"cxxtract_fingerprint", "cxxtract_reliance"};
  std::unordered_map<std::string_view, const Binary::Symbol*> providers;
  for (const Library& library : libraries) {
    for (const Binary::Symbol& symbol : library.binary.symbols) {
      if (library.binary.kind == Binary::Kind::Object && symbol.name.starts_with("cxxtract_")) {
        exported.insert(symbol.name);
      } else if (exports.lookedUp.contains(symbol.name)) {
        providers.emplace(symbol.name, &symbol);
      }
    }
  }
  std::set<std::string> names = exports.lookedUp;
  names.insert(exported.begin(), exported.end());

  Texts texts;
  std::string rows;
  for (const std::string& name : names) {
    const std::string label = texts.labelOf(name);
    if (const auto found = providers.find(name);
        found != providers.end() && !found->second->dll.empty()) {
      const Binary::Symbol& symbol = *found->second;
      const std::string dll = texts.labelOf(symbol.dll);
      rows +=
          fmt::format("  .rva {}, {}, {}\n", label,
                      symbol.exportedAs.empty() ? label : texts.labelOf(symbol.exportedAs), dll);
    } else {
      rows += fmt::format("  .rva {}, {}\n  .long 0\n", label, operand(name));
    }
  }
  std::string directives;
  for (const std::string& name : exported) {
    directives += fmt::format("  .ascii {}\n", literalOf(" -export:" + name));
  }
  return {"exports.s", fmt::format("  .section .drectve\n{}\n"
                                   "  .section .rdata, \"dr\"\n"
                                   "  .globl cxxtract_symbol_count, cxxtract_symbols\n"
                                   "  .balign 4\n"
                                   "cxxtract_symbol_count:\n  .long {}\n"
                                   "cxxtract_symbols:\n{}{}",
                                   directives, names.size(), rows, texts.code)};
}

}  // namespace cxxtract
