#include "stubgen/backend/backend.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

#include "model/basics.h"
#include "model/run/focus.h"

namespace cxxtract {
namespace {

void followPasses(llvm::PassInstrumentationCallbacks& callbacks) {
  callbacks.registerBeforeNonSkippedPassCallback(
      [last = static_cast<const llvm::Function*>(nullptr)](llvm::StringRef,
                                                           const llvm::Any& unit) mutable {
        const auto* const* function = llvm::any_cast<const llvm::Function*>(&unit);
        if (function == nullptr || std::exchange(last, *function) == *function) {
          return;
        }
        if (const llvm::DISubprogram* source = last->getSubprogram()) {
          focusOn(source->getName(), {source->getFilename().str(), source->getLine()});
        }
      });
}

void runPasses(llvm::Module& module, llvm::TargetMachine& machine, llvm::StringRef pipeline) {
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = false;
  llvm::PassInstrumentationCallbacks callbacks;
  followPasses(callbacks);
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, modules);
  dropFocus();
}

}  // namespace

void registerProcessors() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeAArch64AsmParser();
  });
}

void recordFirstError(llvm::LLVMContext& context, std::string& first) {
  const auto record = [](const llvm::DiagnosticInfo* diagnostic, void* place) {
    std::string& text = *static_cast<std::string*>(place);
    if (diagnostic->getSeverity() == llvm::DS_Error && text.empty()) {
      llvm::raw_string_ostream stream(text);
      llvm::DiagnosticPrinterRawOStream printer(stream);
      diagnostic->print(printer);
    }
  };
  context.setDiagnosticHandlerCallBack(record, &first);
}

Backend::Backend(const llvm::Module& module, bool debug) {
  registerProcessors();
  std::string problem;
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(module.getTargetTriple(), problem);
  if (target == nullptr) {
    throw UserError(
        "stubs cannot be built for that processor. Remove --target from the compiler's flags.");
  }
  llvm::TargetOptions options;
  options.FunctionSections = true;
  options.DataSections = true;
  // As MinGW's start-up code and its GCC have them.
  options.UseInitArray = !module.getTargetTriple().isOSWindows();
  options.EmulatedTLS = module.getTargetTriple().isOSWindows();
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  machine_.reset(target->createTargetMachine(
      module.getTargetTriple(), "", "", options, llvm::Reloc::PIC_, std::nullopt,
      debug ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Default));
}

Backend::~Backend() = default;

void Backend::optimise(llvm::Module& module) {
  // By itself, -O2 drops unused classes only when it has optimised their virtual functions.
  runPasses(module, *machine_, "globaldce,default<O2>");
}

void Backend::vectorise(llvm::Module& module) {
  runPasses(module, *machine_, "globaldce,function(slp-vectorizer)");
}

void Backend::inlineMandatoryCalls(llvm::Module& module) {
  runPasses(module, *machine_,
            "default<O0>,function(lower-constant-intrinsics),elim-avail-extern,globaldce");
}

std::string Backend::emit(llvm::Module& module) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  machine_->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile);
  passes.run(module);
  return bytes.str().str();
}

}  // namespace cxxtract
