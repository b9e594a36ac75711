#include "stubgen/host/file_bytes.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "model/basics.h"

namespace cxxtract {

namespace fs = std::filesystem;

std::string readFile(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) {
    throw UserError(fmt::format("cannot read {}: {}", path.string(), buffer.getError().message()));
  }
  return (*buffer)->getBuffer().str();
}

void writeFile(const fs::path& path, std::string_view bytes) {
  std::error_code reportedBelow;
  fs::create_directories(path.parent_path(), reportedBelow);
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) {
    throw UserError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

}  // namespace cxxtract
