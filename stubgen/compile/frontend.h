// Turns pieces into LLVM IR, with the headers parsed only once.
#pragma once

#include <llvm/Support/thread.h>

#include <atomic>
#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stubgen/platform/link_options.h"
#include "stubgen/print/unit.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace cxxtract {

struct CompileErrors {
  std::string first;                          // empty if the pieces not blamed have compiled
  std::map<std::string, std::string> blamed;  // by piece; may leave some errors unexplained
};

struct CompiledFile {
  std::string error;  // the first, if it does not compile
  std::string object;
  std::vector<std::string> filesRead;
};

/// Compiles a whole file to machine code. Many threads may call this at once.
CompiledFile compileFile(const std::vector<std::string>& flags, const std::filesystem::path& file);

class Frontend {
 public:
  /// Starts to precompile the library's headers, on another thread.
  Frontend(const Compilation& compilation, Language language, const LinkOptions& options);
  Frontend(const Frontend&) = delete;
  Frontend& operator=(const Frontend&) = delete;
  ~Frontend();

  /// Whether it differs from the first only by further headers, and its epilogue.
  [[nodiscard]] bool canComplete(const Compilation& compilation) const;

  /// Adds those, and the support headers that most pieces will include. Call it once, first.
  void complete(const Compilation& compilation, const std::set<std::string>& support);

  /// The unoptimised module of the pieces that are not blamed, or null if they have to be compiled
  /// again. Many threads may call this at once.
  std::unique_ptr<llvm::Module> compile(const Pieces& pieces, llvm::LLVMContext& context,
                                        CompileErrors& errors) const;

 private:
  /// Returns the first error, or nothing.
  [[nodiscard]] std::string precompile(const std::string& includes) const;

  /// Lets the thread go on to `rest_`, and waits for it.
  void join();

  Compilation begun_;
  Language language_;
  std::vector<std::string> flags_;
  std::filesystem::path prefix_;
  std::filesystem::path rest_;  // which `prefix_` includes, once `mayGoOn_` is set
  std::filesystem::path precompiled_;
  std::atomic<bool> mayGoOn_ = false;
  std::future<std::string> firstError_;
  llvm::thread thread_;
};

}  // namespace cxxtract
