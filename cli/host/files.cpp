#include "cli/host/files.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

#include "model/basics.h"

namespace cxxtract {

std::string readText(const fs::path& path) {
  if (std::error_code absent;
      fs::is_character_file(path, absent) && path != "/dev/null" && path != "/dev/stdin") {
    throw UserError(
        fmt::format("{} is a device, which may never end. Name a file.", path.string()));
  }
  const std::string bytes = readFile(path);
  const llvm::ArrayRef<char> view(bytes.data(), bytes.size());
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark(view) || !llvm::convertUTF16ToUTF8String(view, text)) {
    text = bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
  }
  if (text.find('\0') != std::string::npos) {
    throw UserError(fmt::format("{} is not text. Save it as UTF-8.", path.string()));
  }
  return text;
}

std::vector<std::string> listFiles(const fs::path& folder) {
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      files.push_back(entry.path().lexically_relative(folder).string());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace cxxtract
