#include "stubgen/host/digest.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

namespace cxxtract {

std::string digest(std::string_view bytes) {
  const llvm::XXH128_hash_t hash =
      llvm::xxh3_128bits({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digestOfFile(const std::filesystem::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string(), /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/false);
  return buffer ? digest((*buffer)->getBuffer()) : "";
}

}  // namespace cxxtract
