// What the readers of DLLs and of archives share.
#pragma once

#include <llvm/Object/COFF.h>

#include <map>
#include <string>
#include <vector>

#include "stubgen/platform/binary.h"

namespace cxxtract {

/// Starts the name of the pointer through which a DLL's symbol is reached.
inline constexpr llvm::StringLiteral kImportPrefix = "__imp_";

using CoffFile = llvm::object::OwningBinary<llvm::object::COFFObjectFile>;

/// Of a DLL that has been read before.
CoffFile openDll(const Binary& dll);

/// The names that a DLL takes from each other one.
std::map<std::string, std::vector<std::string>> importsOf(const Binary& dll,
                                                          const llvm::object::COFFObjectFile& file);

struct DllExport {
  std::string name;
  uint32_t address = 0;  // from the start of the image
};

/// Those that have names.
std::vector<DllExport> exportsOf(const Binary& dll, const llvm::object::COFFObjectFile& file);

/// The bytes of the file from that address to the end of its section. Empty if it has none.
llvm::StringRef bytesAt(const llvm::object::COFFObjectFile& file, uint32_t address);

/// The name that it was linked under, which need not be its file's. Empty if it exports nothing.
std::string builtNameOf(const llvm::object::COFFObjectFile& file);

/// Its bytes, less the debug information and the symbols that end it.
std::string withoutDebugSections(const Binary& dll, const llvm::object::COFFObjectFile& file);

}  // namespace cxxtract
