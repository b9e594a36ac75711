#include "jvm_crash_log.h"

#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>

namespace cxxtract::platform {
namespace {

// These run in a crashed process, so they take no memory from the heap.
using Path = std::array<char, 320>;

// Empty unless the path is that of a file in memory. It points into `buffer`.
std::string_view nameOfMemoryFile(const char* path, Path& buffer) {
  constexpr std::string_view kStart = "/memfd:";
  const bool isDescriptor = std::string_view(path).starts_with("/proc/");
  const ssize_t size = isDescriptor ? readlink(path, buffer.data(), buffer.size()) : 0;
  const std::string_view target(buffer.data(), size > 0 ? size : 0);
  return target.starts_with(kStart)
             ? target.substr(kStart.size(), target.rfind(" (deleted)") - kStart.size())
             : "";
}

int describeAddress(const void* address, Dl_info* info) {
  static constinit std::array<Path, 8> answers{};
  static constinit std::atomic<size_t> count = 0;
  const int found = dladdr(address, info);
  Path buffer;
  const std::string_view name = found != 0 ? nameOfMemoryFile(info->dli_fname, buffer) : "";
  if (!name.empty()) {
    Path& answer = answers[count++ % answers.size()];
    std::snprintf(answer.data(), answer.size(), "%s/%.*s", info->dli_fname,
                  static_cast<int>(name.size()), name.data());
    info->dli_fname = answer.data();
  }
  return found;
}

// The JVM opens that path to name the functions which are not exported.
std::FILE* openFile(const char* path, const char* mode) {
  std::FILE* file = std::fopen(path, mode);
  if (file != nullptr || errno != ENOTDIR) {
    return file;
  }
  Path parent;
  Path buffer;
  std::snprintf(parent.data(), parent.size(), "%.*s",
                static_cast<int>(std::string_view(path).rfind('/')), path);
  const bool isInMemory = !nameOfMemoryFile(parent.data(), buffer).empty();
  errno = ENOTDIR;
  return isInMemory ? std::fopen(parent.data(), mode) : nullptr;
}

void* hookFor(std::string_view name) {
  if (name == "fopen" || name == "fopen64") {
    return reinterpret_cast<void*>(openFile);
  }
  return name == "dladdr" ? reinterpret_cast<void*>(describeAddress) : nullptr;
}

}  // namespace

void nameMemoryFilesTo(const ElfImage& jvm) {
  for (const auto& import :
       jvm.imports([](const char* name) { return hookFor(name) != nullptr; })) {
    jvm.replace(import.slot, *import.slot, hookFor(import.name));
  }
}

}  // namespace cxxtract::platform
