#include "stubgen/compile/frontend.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <fmt/format.h>
#include <llvm/IR/Module.h>

#include "compiler/flags.h"
#include "compiler/following.h"
#include "compiler/gcc_layout.h"
#include "compiler/llvm_files.h"
#include "model/run/focus.h"
#include "model/run/stopwatch.h"
#include "model/text.h"
#include "stubgen/backend/backend.h"
#include "stubgen/compile/blame.h"
#include "stubgen/compile/salvage.h"
#include "stubgen/host/crash_guard.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/print/flags.h"
#include "stubgen/shortcut/overriders.h"

namespace cxxtract {
namespace {

constexpr unsigned kStackBytes = 512U << 20U;  // as much as the first parse of the headers had
constexpr const char* kWaitPragma = "cxxtract_wait";

/// Records each error with what Clang was doing at the time.
class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  explicit ErrorCollector(clang::CompilerInstance& compiler) : compiler_(compiler) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level < clang::DiagnosticsEngine::Error) {
      return;
    }
    // A template that uses itself twice would reach the limit on every one of its endless paths.
    if (diagnostic.getID() == clang::diag::err_template_recursion_depth_exceeded) {
      compiler_.getDiagnostics().setFatalsAsError(false);
    }
    UnitError& error = errors.emplace_back();
    error.message = describe(diagnostic);
    error.location = diagnostic.getLocation();
    if (compiler_.hasSema()) {
      addContext(error, compiler_.getSema());
      error.pattern = templateBeingParsed(compiler_.getSema());
      error.confinedTo = functionSpoiledBy(diagnostic.getID(), compiler_.getSema());
    }
  }

  std::vector<UnitError> errors;

 private:
  static std::string describe(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<256> text;
    diagnostic.FormatDiagnostic(text);
    if (diagnostic.getLocation().isValid() && diagnostic.hasSourceManager()) {
      const clang::SourceManager& sources = diagnostic.getSourceManager();
      const clang::SourceLocation place = sources.getExpansionLoc(diagnostic.getLocation());
      const clang::PresumedLoc presumed = sources.getPresumedLoc(place);
      if (presumed.isValid() && !sources.isWrittenInMainFile(place)) {
        text += fmt::format(" ({}:{})", llvm::sys::path::filename(presumed.getFilename()).str(),
                            presumed.getLine());
      }
    }
    return text.str().str();
  }

  static void addContext(UnitError& error, const clang::Sema& sema) {
    using Context = clang::Sema::CodeSynthesisContext;
    for (const Context& context : sema.CodeSynthesisContexts) {
      if (context.Entity != nullptr && (context.Kind == Context::TemplateInstantiation ||
                                        context.Kind == Context::DefiningSynthesizedFunction ||
                                        context.Kind == Context::ExceptionSpecInstantiation)) {
        error.beingDefined.push_back(context.Entity);
      }
    }
    if (!sema.CodeSynthesisContexts.empty()) {
      error.requestedAt = sema.CodeSynthesisContexts.front().PointOfInstantiation;
      return;
    }
    for (const clang::DeclContext* scope = sema.CurContext;
         scope != nullptr && !scope->isTranslationUnit(); scope = scope->getLexicalParent()) {
      error.enclosing = llvm::cast<clang::Decl>(scope)->getLocation();
    }
  }

  clang::CompilerInstance& compiler_;
};

std::shared_ptr<clang::CompilerInvocation> makeInvocation(const std::vector<std::string>& flags,
                                                          const std::string& input) {
  const std::string driver = llvmProgram("clang");
  std::vector<const char*> arguments{driver.c_str()};
  for (const std::string& flag : flags) {
    arguments.push_back(flag.c_str());
  }
  arguments.push_back(input.c_str());
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments);
  if (!invocation) {
    throw UserError("Clang refuses the compiler's flags. Check those after --.");
  }
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getCodeGenOpts().DisableFree = false;
  invocation->getCodeGenOpts().ClearASTBeforeBackend = false;
  invocation->getCodeGenOpts().DisableLLVMPasses = true;
  return invocation;
}

void execute(clang::CompilerInstance& compiler, clang::FrontendAction& action,
             ErrorCollector& collector) {
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&collector, false);
  compiler.getDiagnostics().setFatalsAsError(true);
  compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  compiler.ExecuteAction(action);
}

template <class Action>
class WithLayoutRule : public Action {
 public:
  explicit WithLayoutRule(LayoutRule rule, auto... arguments) : Action(arguments...), rule_(rule) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(layOutBy(rule_));
    consumers.push_back(adapt(Action::CreateASTConsumer(compiler, file)));
    return consumers.back() ? std::make_unique<clang::MultiplexConsumer>(std::move(consumers))
                            : nullptr;
  }

  virtual std::unique_ptr<clang::ASTConsumer> adapt(std::unique_ptr<clang::ASTConsumer> own) {
    return own;
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = this->getCompilerInstance();
    compiler.createSema(this->getTranslationUnitKind(), nullptr);
    followWork(compiler.getSema());
    Action::ExecuteAction();
  }

 private:
  LayoutRule rule_;
};

/// Clang generates the vtable and the virtual functions of each class whose key function is inline,
/// whether or not the unit uses them. Those that it uses, it also generates without being told.
class UsedVtablesOnly : public clang::MultiplexConsumer {
 public:
  using MultiplexConsumer::MultiplexConsumer;

  void HandleVTable(clang::CXXRecordDecl* record) override {
    const clang::CXXMethodDecl* key = record->getASTContext().getCurrentKeyFunction(record);
    const clang::FunctionDecl* definition = key != nullptr ? key->getDefinition() : nullptr;
    if (definition == nullptr || !definition->isInlined() ||
        record->getTemplateSpecializationKind() != clang::TSK_Undeclared ||
        record->hasAttr<clang::DLLExportAttr>()) {
      MultiplexConsumer::HandleVTable(record);
    }
  }
};

/// Generates IR, and explains any errors while the AST is still there.
class UnitAction : public WithLayoutRule<clang::EmitLLVMOnlyAction> {
 public:
  UnitAction(LayoutRule rule, llvm::LLVMContext& context, const Unit& unit,
             ErrorCollector& collector)
      : WithLayoutRule(rule, &context), unit_(unit), collector_(collector) {}

  std::map<std::string, std::string> blamed;
  std::map<std::string, std::string> spoiled;

 protected:
  std::unique_ptr<clang::ASTConsumer> adapt(std::unique_ptr<clang::ASTConsumer> own) override {
    if (!own) {
      return nullptr;
    }
    own = notingOverriders(std::move(own), *getCodeGenerator());
    return salvaging(std::make_unique<UsedVtablesOnly>(std::move(own)), collector_.errors);
  }

  void EndSourceFileAction() override {
    if (!collector_.errors.empty() && getCompilerInstance().hasASTContext()) {
      blamed = blamePieces(unit_, collector_.errors, getCompilerInstance().getASTContext());
      spoiled = spoiledSymbols(collector_.errors, getCompilerInstance().getASTContext());
    }
    EmitLLVMOnlyAction::EndSourceFileAction();
  }

 private:
  const Unit& unit_;
  ErrorCollector& collector_;
};

class WaitPragma : public clang::PragmaHandler {
 public:
  explicit WaitPragma(const std::atomic<bool>& mayGoOn)
      : PragmaHandler(kWaitPragma), mayGoOn_(mayGoOn) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer /*introducer*/,
                    clang::Token& /*name*/) override {
    dropFocus();
    mayGoOn_.wait(false);
    preprocessor.getDiagnostics().setFatalsAsError(false);  // so that a missing file ends it
  }

 private:
  const std::atomic<bool>& mayGoOn_;
};

class PrecompileAction : public WithLayoutRule<clang::GeneratePCHAction> {
 public:
  PrecompileAction(LayoutRule rule, const std::atomic<bool>& mayGoOn)
      : WithLayoutRule(rule), mayGoOn_(mayGoOn) {}

 protected:
  void ExecuteAction() override {
    getCompilerInstance().getPreprocessor().AddPragmaHandler(
        std::make_unique<WaitPragma>(mayGoOn_).release());
    WithLayoutRule::ExecuteAction();
  }

 private:
  const std::atomic<bool>& mayGoOn_;
};

class FileLister : public clang::DependencyCollector {
 public:
  bool needSystemDependencies() override { return true; }
};

}  // namespace

CompiledFile compileFile(const std::vector<std::string>& flags, const std::filesystem::path& file) {
  registerProcessors();
  llvm::SmallString<0> object;
  clang::CompilerInstance compiler(makeInvocation(flags, file));
  compiler.getCodeGenOpts().DisableLLVMPasses = false;
  compiler.setOutputStream(std::make_unique<llvm::raw_svector_ostream>(object));
  const auto lister = std::make_shared<FileLister>();
  compiler.addDependencyCollector(lister);
  ErrorCollector collector(compiler);
  clang::EmitObjAction action;
  execute(compiler, action, collector);
  if (collector.errors.empty()) {
    return {"", object.str().str(), lister->getDependencies()};
  }
  const UnitError& error = collector.errors.front();
  return {.error =
              error.location.isValid()
                  ? fmt::format("{}: {}", error.location.printToString(compiler.getSourceManager()),
                                error.message)
                  : error.message};
}

Frontend::Frontend(const Compilation& compilation, Language language, const LinkOptions& options)
    : begun_(compilation),
      language_(language),
      flags_(clangFlags(compilation, language, options.debug)),
      prefix_(options.workFolder / fmt::format("headers.{}.h", languageName(language))),
      rest_(prefix_.native() + ".rest"),
      precompiled_(prefix_.native() + ".pch") {
  append(flags_, {"-I", options.supportFolder, "-ferror-limit=0", "-fno-spell-checking",
                  "-fpch-instantiate-templates",
                  "-ffile-prefix-map=" + options.supportFolder.native() + "=.", "-x",
                  languageName(language)});
  if (language != compilation.language) {
    begun_.headers.clear();
  }
  std::string includes;
  for (const std::string& header : begun_.headers) {
    includes += includeLine(header);
  }
  includes += fmt::format("#pragma {}\n#include \"{}\"\n", kWaitPragma, rest_.filename().native());
  std::filesystem::remove(rest_);
  std::packaged_task<std::string()> task([this, includes] {
    const SignalStack signalStack;
    return precompile(includes);
  });
  firstError_ = task.get_future();
  thread_ = llvm::thread(std::optional(kStackBytes), std::move(task));
}

// If it was not completed, the missing file stops Clang.
Frontend::~Frontend() { join(); }

void Frontend::join() {
  mayGoOn_ = true;
  mayGoOn_.notify_one();
  if (thread_.joinable()) {
    thread_.join();
  }
}

bool Frontend::canComplete(const Compilation& compilation) const {
  const auto settingsOf = [](const Compilation& each) {
    return std::tie(each.language, each.flags, each.layoutRule, each.delaysTemplates);
  };
  return settingsOf(compilation) == settingsOf(begun_) && llvm::ArrayRef(compilation.headers)
                                                              .take_front(begun_.headers.size())
                                                              .equals(begun_.headers);
}

void Frontend::complete(const Compilation& compilation, const std::set<std::string>& support) {
  Compilation rest = compilation;
  rest.headers.erase(rest.headers.begin(), rest.headers.begin() + std::ssize(begun_.headers));
  writeFile(rest_, printIncludes(rest, language_, support));
  join();
  // A support header that clashes with the library must cost only the pieces that include it.
  if (firstError_.get().empty()) {
    return;
  }
  const std::string error = precompile(printIncludes(compilation, language_, {}));
  if (!error.empty()) {
    throw UserError("the headers do not compile: " + error);
  }
}

std::string Frontend::precompile(const std::string& includes) const {
  const Stopwatch stopwatch("precompiling");
  writeFile(prefix_, includes);
  clang::CompilerInstance compiler(makeInvocation(flags_, prefix_));
  compiler.getFrontendOpts().OutputFile = precompiled_;
  compiler.getFrontendOpts().ProgramAction = clang::frontend::GeneratePCH;
  ErrorCollector collector(compiler);
  PrecompileAction action(begun_.layoutRule, mayGoOn_);
  execute(compiler, action, collector);
  return collector.errors.empty() ? "" : collector.errors.front().message;
}

std::unique_ptr<llvm::Module> Frontend::compile(const Pieces& pieces, llvm::LLVMContext& context,
                                                CompileErrors& errors) const {
  const Compilation noHeaders;
  const Unit unit =
      printUnit(printIncludes(noHeaders, language_, supportIncludes(pieces)), pieces, language_);
  clang::CompilerInstance compiler(makeInvocation(flags_, prefix_));
  auto& input = compiler.getFrontendOpts().Inputs.front();
  input =
      clang::FrontendInputFile(llvm::MemoryBufferRef(unit.text, unit.fileName), input.getKind());
  compiler.getCodeGenOpts().MainFileName = unit.fileName;
  compiler.getPreprocessorOpts().ImplicitPCHInclude = precompiled_;
  ErrorCollector collector(compiler);
  UnitAction action(begun_.layoutRule, context, unit, collector);
  execute(compiler, action, collector);
  dropFocus();
  std::unique_ptr<llvm::Module> module = action.takeModule();
  if (collector.errors.empty()) {
    return module;
  }
  errors.blamed = std::move(action.blamed);
  if (module && eraseSpoiledStubs(*module, pieces, action.spoiled, errors.blamed)) {
    return module;
  }
  errors.first = collector.errors.front().message;
  return nullptr;
}

}  // namespace cxxtract
