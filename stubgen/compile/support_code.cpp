#include "stubgen/compile/support_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>

#include "stubgen/compile/frontend.h"
#include "stubgen/host/digest.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/host/file_cache.h"
#include "stubgen/host/parallel.h"
#include "stubgen/print/support_files.h"

// Compiled for this machine, and embedded by stage.cmake.
extern "C" const char kSupportObject;
extern "C" const std::uint64_t kSupportObjectSize;

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

bool isEmbedded(const Target& target) {
  return target.clangFlags() == linuxX64Target(target.resourceFolder).clangFlags();
}

/// The cache has two entries for a source: the list of files that it read last time, and its
/// object, under the contents of all those files. Paths in the support folder are relative, so
/// that installations share entries.
class SupportCompiler {
 public:
  explicit SupportCompiler(const LinkOptions& options)
      : options_(options), flags_(options.target.clangFlags()) {
    append(flags_, supportFlags(options.target));
    append(flags_, {"-O2", "-fPIC", "-ffunction-sections", "-fdata-sections", "-w",
                    "-Qunused-arguments", "-c"});
    settings_ = fmt::format("{}\n{}\n", LLVM_VERSION_STRING, fmt::join(flags_, "\n"));
    append(flags_, {"-I", options.supportFolder,
                    "-ffile-prefix-map=" + options.supportFolder.native() + "=."});
  }

  std::string objectOf(const fs::path& source) {
    const std::string listKey = settings_ + source.native();
    if (const auto list = cache_.find(listKey)) {
      if (auto object = cache_.find(listKey + contentsOf(*list))) {
        return std::move(*object);
      }
    }
    // Before it is read, so that an edit during the run cannot pass for what was compiled.
    for (const fs::path& file : supportFiles(options_)) {
      digestOf(file);
    }
    CompiledFile compiled = compileFile(flags_, options_.supportFolder / source);
    if (!compiled.error.empty()) {
      throw UserError(fmt::format(
          "the stubs' support code does not compile for {}: {}\nCheck that {} has the headers of "
          "the C and C++ libraries, from GCC 12 or newer.",
          options_.target.name, compiled.error,
          options_.target.sysroot.empty() ? "its cross compiler" : options_.target.sysroot));
    }
    const std::string list = listOf(compiled.filesRead);
    cache_.store(listKey + contentsOf(list), compiled.object);
    cache_.store(listKey, list);
    hasStored_ = true;
    return std::move(compiled.object);
  }

  void tidyCache() const {
    if (hasStored_) {
      cache_.prune();
    }
  }

 private:
  [[nodiscard]] std::string listOf(const std::vector<std::string>& files) const {
    std::string list;
    for (llvm::StringRef file : files) {
      file.consume_front((options_.supportFolder / "").native());
      list += file.str() + '\0';
    }
    return list;
  }

  std::string contentsOf(const std::string& list) {
    std::string contents = '\0' + list;
    for (const llvm::StringRef file : llvm::split(list, '\0')) {
      contents += digestOf(file.str());
    }
    return contents;
  }

  std::string digestOf(const std::string& file) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = digests_.try_emplace(file);
    if (isNew) {
      entry->second = digestOfFile(options_.supportFolder / file);
    }
    return entry->second;
  }

  const LinkOptions& options_;
  std::vector<std::string> flags_;
  std::string settings_;
  FileCache cache_{"support"};
  std::atomic<bool> hasStored_ = false;
  std::mutex mutex_;
  std::map<std::string, std::string> digests_;
};

}  // namespace

std::vector<fs::path> supportObjects(const LinkOptions& options) {
  if (isEmbedded(options.target)) {
    const fs::path object = options.workFolder / "support.o";
    writeFile(object, {&kSupportObject, kSupportObjectSize});
    return {object};
  }
  std::vector<fs::path> sources = supportFiles(options);
  std::erase_if(sources, [](const fs::path& file) { return file.extension() != ".cpp"; });
  std::vector<fs::path> objects(sources.size());
  SupportCompiler compiler(options);
  inParallel(sources.size(), [&](size_t index) {
    objects[index] =
        options.workFolder / fmt::format("support{}-{}.o", index, sources[index].stem().native());
    writeFile(objects[index], compiler.objectOf(sources[index]));
  });
  compiler.tidyCache();
  return objects;
}

}  // namespace cxxtract
