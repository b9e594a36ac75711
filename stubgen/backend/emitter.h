// Makes machine code beside the rest of the run, since only the link needs it.
#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/thread.h>

#include <deque>
#include <exception>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "stubgen/platform/link_options.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace cxxtract {

/// An optimised module, in a form that takes little memory.
struct DeferredCode {
  explicit DeferredCode(const llvm::Module& module);

  std::string bitcode;
  std::vector<std::string> inlineFunctions;  // of which the linker keeps the first object's copy
};

class Emitter {
 public:
  explicit Emitter(const LinkOptions& options) : options_(options) {}
  Emitter(const Emitter&) = delete;
  Emitter& operator=(const Emitter&) = delete;
  ~Emitter();

  /// Objects come in the order of the link. Each leaves out the inline functions of those before.
  void add(DeferredCode code, const std::filesystem::path& object);

  /// Helps until every object is written. Throws DeferredCodeFailure.
  void finish();

 private:
  struct Job {
    std::string bitcode;
    std::vector<std::string> leftOut;
    std::filesystem::path object;
  };

  void serve(bool isHelper);
  std::optional<Job> next(bool isHelper);
  void write(const Job& job) const;
  void joinHelpers();

  const LinkOptions& options_;
  llvm::StringSet<> emitted_;
  std::vector<llvm::thread> helpers_;
  std::mutex mutex_;  // for the rest
  std::deque<Job> jobs_;
  size_t busyHelpers_ = 0;
  std::exception_ptr failure_;
};

}  // namespace cxxtract
