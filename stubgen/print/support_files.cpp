#include "stubgen/print/support_files.h"

#include <algorithm>

#include "stubgen/platform/libcxx.h"

namespace cxxtract {

namespace fs = std::filesystem;

std::vector<fs::path> supportFiles(const LinkOptions& options) {
  const char* foreign = options.target.is(Target::System::Windows) ? "cxxtract/platform/linux/"
                                                                   : "cxxtract/platform/windows/";
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(options.supportFolder)) {
    fs::path file = entry.path().lexically_relative(options.supportFolder);
    if (entry.is_regular_file() && !file.native().starts_with(foreign)) {
      files.push_back(std::move(file));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> supportFlags(const Target& target) {
  std::vector<std::string> flags{"-std=c++20"};
  // A DLL exports only what is listed.
  if (!target.is(Target::System::Windows)) {
    flags.emplace_back("-fvisibility=hidden");
  }
  if (usesLibcxx(target)) {
    flags.emplace_back(kLibcxxFlag);
  }
  return flags;
}

}  // namespace cxxtract
