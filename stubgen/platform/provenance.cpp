#include "stubgen/platform/provenance.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>

namespace cxxtract {
namespace {

/// What Clang links has GCC's start-up code in it too.
Compiler compilerOf(const Binary& binary) {
  constexpr unsigned kGccWithOneRule = 16;
  if (llvm::StringRef(binary.producers).contains("clang version")) {
    return Compiler::Clang;
  }
  // Such as `GCC: (Debian 12.2.0-14) 12.2.0`.
  for (const llvm::StringRef line : llvm::split(binary.producers, '\0')) {
    llvm::StringRef version = line.split(") ").second;
    unsigned major = 0;
    if (line.starts_with("GCC: ") && !version.consumeInteger(10, major) &&
        major >= kGccWithOneRule) {
      return Compiler::Gcc;
    }
  }
  return Compiler::GccBefore16;
}

bool isCxx(const Binary* binary) {
  return llvm::any_of(binary->symbols,
                      [](const Binary::Symbol& symbol) { return symbol.name.starts_with("_Z"); });
}

/// An import library has no code, and its DLL speaks for it.
bool isSpokenFor(const Binary* binary, const std::vector<const Binary*>& binaries) {
  return binary->kind == Binary::Kind::Archive && llvm::any_of(binaries, [&](const Binary* other) {
           return other->kind == Binary::Kind::Shared &&
                  llvm::is_contained(binary->needed, other->soname);
         });
}

}  // namespace

std::vector<std::string> abiFlagsOf(const std::vector<const Binary*>& binaries) {
  const bool areAllMicrosofts = llvm::all_of(binaries, [&](const Binary* binary) {
    return binary->isMicrosofts || isSpokenFor(binary, binaries);
  });
  // That is all in which MSVC's C differs from MinGW's.
  if (areAllMicrosofts && !binaries.empty()) {
    return {"-mlong-double-64"};
  }
  return {};
}

std::set<Compiler> compilersOf(const std::vector<const Binary*>& binaries) {
  const bool hasCxx = llvm::any_of(binaries, isCxx);
  std::set<Compiler> compilers;
  for (const Binary* binary : binaries) {
    if (!isSpokenFor(binary, binaries) && (!hasCxx || isCxx(binary))) {
      compilers.insert(compilerOf(*binary));
    }
  }
  return compilers;
}

bool hasMicrosoftCxx(const Binary* binary) {
  // In C too, string literals and the statics of inline functions have such names.
  return llvm::any_of(binary->symbols, [](const Binary::Symbol& symbol) {
    return symbol.name.starts_with('?') && !symbol.name.starts_with("??_C@") &&
           !llvm::StringRef(symbol.name).ends_with("@9@9");
  });
}

bool needsAnyOf(const std::vector<std::filesystem::path>& objects,
                const std::vector<const Binary*>& binaries) {
  std::set<std::string> needed;
  std::set<std::string> defined;
  for (const std::filesystem::path& object : objects) {
    const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile(object.native()));
    for (const llvm::object::SymbolRef symbol : file.getBinary()->symbols()) {
      const bool isUndefined =
          (llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) != 0;
      llvm::StringRef name = llvm::cantFail(symbol.getName());
      name.consume_front("__imp_");
      (isUndefined ? needed : defined).insert(name.str());
    }
  }
  std::erase_if(needed, [&](const std::string& name) { return defined.contains(name); });
  return llvm::any_of(binaries, [&](const Binary* binary) {
    return llvm::any_of(binary->symbols,
                        [&](auto& symbol) { return needed.contains(symbol.name); });
  });
}

}  // namespace cxxtract
