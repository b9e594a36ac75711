// Optimises modules and turns them into machine code.
#pragma once

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
}  // namespace llvm

namespace cxxtract {

/// Tells LLVM of every target's processor. Any thread may call it, any number of times.
void registerProcessors();

/// From now on, the context's first error goes to `first`, and does not end the process.
void recordFirstError(llvm::LLVMContext& context, std::string& first);

class Backend {
 public:
  Backend(const llvm::Module& module, bool debug);
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  ~Backend();

  /// As -O2 does, but leaves straight-line code scalar, where it is easier to analyse.
  void optimise(llvm::Module& module);

  /// The rest of -O2.
  void vectorise(llvm::Module& module);

  /// The least that code for --debug needs.
  void inlineMandatoryCalls(llvm::Module& module);

  /// The bytes of an object file. Errors go to the handler of the module's context.
  std::string emit(llvm::Module& module);

 private:
  std::unique_ptr<llvm::TargetMachine> machine_;
};

}  // namespace cxxtract
