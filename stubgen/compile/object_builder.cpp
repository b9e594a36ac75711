#include "stubgen/compile/object_builder.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "model/run/stopwatch.h"
#include "stubgen/backend/backend.h"
#include "stubgen/compile/stub_facts.h"
#include "stubgen/host/crash_guard.h"
#include "stubgen/ir/coff_linkage.h"
#include "stubgen/ir/initialisers.h"
#include "stubgen/ir/linkage.h"
#include "stubgen/ir/type_info.h"
#include "stubgen/shortcut/prospector.h"

namespace cxxtract {
namespace {

/// Stubs that the code does not define are blamed.
std::set<std::string> findStubs(const llvm::Module& module, const Pieces& pieces,
                                CompileErrors& errors) {
  std::set<std::string> stubs;
  for (const Piece* piece : pieces) {
    if (piece->kind != Piece::Kind::Stub || errors.blamed.contains(piece->name)) {
      continue;
    }
    const llvm::Function* function = module.getFunction(piece->name);
    if (function == nullptr || function->isDeclaration()) {
      errors.first = "a macro of the headers changes the stub's name";
      errors.blamed.emplace(piece->name, errors.first);
    }
    stubs.insert(piece->name);
  }
  return stubs;
}

std::optional<StubObject> build(const Toolchain& toolchain, const Pieces& pieces, bool isFirst,
                                CompileErrors& errors) {
  Stopwatch stopwatch("front end");
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = toolchain.frontend.compile(pieces, context, errors);
  if (!module) {
    return std::nullopt;
  }
  const std::set<std::string> stubs = findStubs(*module, pieces, errors);
  if (!errors.first.empty()) {
    return std::nullopt;
  }
  stopwatch.switchTo("linkage");
  recordFirstError(context, errors.first);
  toolchain.gccNames.apply(*module);
  const bool isCoff = module->getTargetTriple().isOSBinFormatCOFF();
  if (isCoff) {
    yieldToLinkedCode(*module, toolchain.symbols);
  }
  StubObject object;
  MissingSymbols missing(toolchain.symbols);
  object.definitions = unifyDefinitions(*module, stubs, toolchain.symbols, isFirst);
  supplyBaseTypeInfo(*module, toolchain.symbols);
  object.droppedInitialisers = unifyInitialisers(*module, missing);

  stopwatch.switchTo("optimiser");
  Backend backend(*module, toolchain.debug);
  if (toolchain.debug) {
    const std::unique_ptr<llvm::Module> optimised = llvm::CloneModule(*module);
    backend.optimise(*optimised);
    object.stubs = findStubFacts(*optimised, stubs, false);
    object.code = std::make_shared<LiftedModule>(*optimised);
    backend.inlineMandatoryCalls(*module);
    object.unlinkable = missing.erase(*module);
  } else {
    Prospector prospector(*module);
    backend.optimise(*module);
    stopwatch.switchTo("facts");
    object.prospects = prospector.find(stubs);
    object.stubs = findStubFacts(*module, stubs, true);
    object.code = std::make_shared<LiftedModule>(*module);
    object.unlinkable = missing.erase(*module);
    stopwatch.switchTo("optimiser");
    backend.vectorise(*module);
  }
  std::erase_if(object.stubs,
                [&](const auto& stub) { return object.unlinkable.contains(stub.first); });
  std::erase_if(object.definitions,
                [&](const auto& name) { return object.unlinkable.contains(name); });
  object.sharedData = sharedData(*module);
  if (isCoff) {
    prepareForCoff(*module, stubs, toolchain.symbols);
  }
  if (toolchain.defersCode) {
    stopwatch.switchTo("bitcode");
    object.deferred.emplace(*module);
  } else {
    stopwatch.switchTo("machine code");
    object.bytes = backend.emit(*module);
  }
  return errors.first.empty() ? std::optional(std::move(object)) : std::nullopt;
}

}  // namespace

std::optional<StubObject> buildObject(const Toolchain& toolchain, const Pieces& pieces,
                                      bool isFirst, CompileErrors& errors) {
  std::optional<StubObject> object;
  if (!survives([&] { object = build(toolchain, pieces, isFirst, errors); })) {
    errors = {"Clang cannot generate code for it", {}};
  }
  return object;
}

}  // namespace cxxtract
