#include "stubgen/backend/emitter.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "model/run/stopwatch.h"
#include "stubgen/backend/backend.h"
#include "stubgen/host/crash_guard.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/host/parallel.h"

namespace cxxtract {
namespace {

/// Whether another object's copy can stand in for it, with nothing else to leave out.
bool isReplaceable(const llvm::Function& function) {
  const auto needsBody = [](const llvm::User* user) {
    return llvm::isa<llvm::GlobalAlias, llvm::GlobalIFunc>(user);
  };
  return (function.hasLinkOnceODRLinkage() || function.hasWeakODRLinkage()) &&
         function.getName().starts_with("_Z") &&
         (!function.hasComdat() || function.getComdat()->getUsers().size() == 1) &&
         llvm::none_of(function.users(), needsBody) &&
         llvm::none_of(function, [](const auto& block) { return block.hasAddressTaken(); });
}

/// Null if LLVM refuses it. Reading all at once would also verify all.
std::unique_ptr<llvm::Module> read(const std::string& bitcode,
                                   const std::vector<std::string>& leftOut,
                                   llvm::LLVMContext& context) {
  auto module = llvm::expectedToOptional(llvm::getLazyBitcodeModule({bitcode, ""}, context))
                    .value_or(nullptr);
  if (!module || llvm::errorToBool(module->materializeMetadata())) {
    return nullptr;
  }
  for (const std::string& name : leftOut) {
    llvm::Function& function = *module->getFunction(name);
    function.deleteBody();
    function.setComdat(nullptr);
  }
  for (llvm::Function& function : *module) {
    if (llvm::errorToBool(function.materialize())) {
      return nullptr;
    }
  }
  return module;
}

}  // namespace

DeferredCode::DeferredCode(const llvm::Module& module) {
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  for (const llvm::Function& function : module) {
    if (module.getTargetTriple().isOSBinFormatELF() && isReplaceable(function)) {
      inlineFunctions.push_back(function.getName().str());
    }
  }
}

Emitter::~Emitter() {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.clear();
  }
  joinHelpers();
}

void Emitter::add(DeferredCode code, const std::filesystem::path& object) {
  std::erase_if(code.inlineFunctions,
                [&](const std::string& name) { return emitted_.insert(name).second; });
  const std::scoped_lock lock(mutex_);
  jobs_.push_back({std::move(code.bitcode), std::move(code.inlineFunctions), object});
  if (busyHelpers_ == 0) {
    joinHelpers();  // which gives back their stacks
  }
  if (busyHelpers_ + 1 < countCores()) {
    ++busyHelpers_;
    helpers_.emplace_back(std::optional(kWorkerStackBytes), [this] { serve(true); });
  }
}

void Emitter::finish() {
  serve(false);
  joinHelpers();
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void Emitter::serve(bool isHelper) {
  while (const std::optional<Job> job = next(isHelper)) {
    try {
      write(*job);
      options_.onObject();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }
}

std::optional<Emitter::Job> Emitter::next(bool isHelper) {
  const std::scoped_lock lock(mutex_);
  if (jobs_.empty() || failure_) {
    busyHelpers_ -= isHelper ? 1 : 0;
    return std::nullopt;
  }
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Emitter::write(const Job& job) const {
  const Stopwatch stopwatch("machine code");
  std::string bytes;
  std::string error;
  const bool survived = survives([&] {
    llvm::LLVMContext context;
    recordFirstError(context, error);
    if (const auto module = read(job.bitcode, job.leftOut, context)) {
      bytes = Backend(*module, options_.debug).emit(*module);
    }
  });
  if (!survived || bytes.empty() || !error.empty()) {
    throw DeferredCodeFailure(error);
  }
  writeFile(job.object, bytes);
}

void Emitter::joinHelpers() {
  for (llvm::thread& helper : std::exchange(helpers_, {})) {
    helper.join();
  }
}

}  // namespace cxxtract
