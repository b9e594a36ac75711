#include "stubgen/leaf/leaf_file.h"

#include <llvm/Support/EndianStream.h>

#include <map>
#include <string_view>

#include "stubgen/leaf/format.h"

namespace cxxtract {

std::string packLeaves(const StubSet& stubs, const Facts& facts,
                       const std::map<std::string, std::string>& shortcuts) {
  std::map<std::string, std::string_view> leaves;
  for (const auto& [name, record] : shortcuts) {
    leaves.emplace('?' + name, record);
  }
  for (const Piece& piece : stubs.pieces) {
    const auto found = facts.stubs.find(piece.name);
    if (found != facts.stubs.end() && !found->second.bytecode.empty()) {
      leaves.emplace(piece.name, found->second.bytecode);
    }
  }
  std::string file;
  llvm::raw_string_ostream stream(file);
  llvm::support::endian::Writer numbers(stream, llvm::endianness::big);
  stream << "CXL" << leaf::kVersion;
  numbers.write<std::uint32_t>(leaves.size());
  const size_t dataStart = file.size() + (sizeof(std::uint32_t) * ((2 * leaves.size()) + 1));
  std::string data;
  for (const auto& [name, code] : leaves) {
    for (const std::string_view part : {std::string_view(name), code}) {
      numbers.write<std::uint32_t>(dataStart + data.size());
      data += part;
    }
  }
  numbers.write<std::uint32_t>(dataStart + data.size());
  return file + data;
}

}  // namespace cxxtract
