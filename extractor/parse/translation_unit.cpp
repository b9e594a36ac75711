#include "extractor/parse/translation_unit.h"

#include <clang/Basic/Stack.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/flags.h"
#include "compiler/following.h"
#include "compiler/gcc_layout.h"
#include "compiler/llvm_files.h"
#include "extractor/parse/expansion_limits.h"
#include "model/run/stopwatch.h"

namespace cxxtract {
namespace {

constexpr const char* kMainFile = "<headers>";
/// A guarded header may be entered again while it is open, but its guard stops a third time.
constexpr int kRecursiveEntries = 3;
constexpr size_t kMostNotes = 12;

}  // namespace

std::string absolutePath(llvm::StringRef path) {
  const std::filesystem::path absolute = std::filesystem::absolute(path.str());
  return path.contains("..") ? std::filesystem::weakly_canonical(absolute)
                             : absolute.lexically_normal();
}

/// Keeps the first error and its notes.
class TranslationUnit::ErrorCollector : public clang::DiagnosticConsumer {
 public:
  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* preprocessor) override {
    printer_.BeginSourceFile(language, preprocessor);
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level != clang::DiagnosticsEngine::Note) {
      isInFirst_ = level >= clang::DiagnosticsEngine::Error && !first_;
      if (isInFirst_) {
        first_ = summarise(diagnostic);
        first_->isInTemplateBody = sema_ != nullptr && templateBeingParsed(*sema_) != nullptr;
      }
    } else if (isInFirst_ && first_->notes.size() < kMostNotes) {
      const ClangError note = summarise(diagnostic);
      if (note.position.line > 0 && !note.position.file.starts_with('<')) {
        first_->notes.push_back(
            fmt::format("{}:{}: {}", note.position.file, note.position.line, note.message));
      }
    }
    if (isInFirst_ && isPrinting_) printer_.HandleDiagnostic(level, diagnostic);
  }

  void watch(const clang::Sema& sema) { sema_ = &sema; }

  /// Printing an error inside nested macros costs far more than finding it.
  void stopPrinting() { isPrinting_ = false; }

  std::optional<ClangError> take() {
    if (first_) first_->printed = llvm::StringRef(printed_).rtrim();
    printed_.clear();
    isInFirst_ = false;
    return std::exchange(first_, std::nullopt);
  }

 private:
  static ClangError summarise(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    ClangError error{.id = diagnostic.getID(), .message = message.str().str()};
    if (diagnostic.getNumArgs() > 0 &&
        diagnostic.getArgKind(0) == clang::DiagnosticsEngine::ak_std_string) {
      error.argument = diagnostic.getArgStdStr(0);
    }
    if (diagnostic.getLocation().isValid()) {
      const auto where = diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation());
      if (where.isValid()) error.position = {.file = where.getFilename(), .line = where.getLine()};
    }
    return error;
  }

  const clang::Sema* sema_ = nullptr;
  std::optional<ClangError> first_;
  bool isInFirst_ = false;
  bool isPrinting_ = true;
  std::string printed_;
  llvm::raw_string_ostream stream_{printed_};
  clang::DiagnosticOptions options_;
  clang::TextDiagnosticPrinter printer_{stream_, options_};
};

class TranslationUnit::InclusionRecorder : public clang::PPCallbacks {
 public:
  explicit InclusionRecorder(TranslationUnit& unit) : unit_(unit) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*directive*/,
                          llvm::StringRef /*name*/, bool isAngled, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file, llvm::StringRef /*searchPath*/,
                          llvm::StringRef /*relativePath*/, const clang::Module* /*module*/,
                          bool /*isImported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    const clang::SourceManager& sources = unit_.sources();
    if (!file) return;
    if (sources.isWrittenInMainFile(hash)) {
      unit_.inclusions_.push_back({.from = std::nullopt, .file = *file});
    } else if (const auto from = sources.getFileEntryRefForID(sources.getFileID(hash))) {
      unit_.inclusions_.push_back({.from = from, .file = *file, .isQuoted = !isAngled});
    }
    int entries = 1;
    for (auto open = hash; open.isValid(); open = sources.getIncludeLoc(sources.getFileID(open))) {
      if (sources.getFileEntryForID(sources.getFileID(open)) == &file->getFileEntry()) ++entries;
    }
    if (entries >= kRecursiveEntries) unit_.recursiveHeader_ = file->getName();
  }

 private:
  TranslationUnit& unit_;
};

class TranslationUnit::Action : public clang::SyntaxOnlyAction {
 public:
  explicit Action(TranslationUnit& unit) : unit_(unit) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return layOutBy(unit_.settings_.layoutRule,
                    [this](const clang::CXXRecordDecl& done) { unit_.classes_.push_back(&done); });
  }

 private:
  TranslationUnit& unit_;
};

TranslationUnit::TranslationUnit(Compilation settings, const std::string& source,
                                 const std::vector<std::string>& lastFlags)
    : settings_(std::move(settings)),
      errors_(std::make_unique<ErrorCollector>()),
      action_(std::make_unique<Action>(*this)) {
  const Stopwatch stopwatch("parsing");
  clang::noteBottomOfStack();
  createCompiler(source, lastFlags);
  preprocessor().addPPCallbacks(std::make_unique<InclusionRecorder>(*this));
  preprocessor().enableIncrementalProcessing();
  compiler_->createSema(clang::TU_Complete, nullptr);
  errors_->watch(sema());
  followWork(sema());
  limitError_ = limitExpansion(*compiler_);
  parser_ = std::make_unique<clang::Parser>(preprocessor(), sema(), /*SkipFunctionBodies=*/false);
  error_ = attempt([&] {
    preprocessor().EnterMainSourceFile();
    parser_->Initialize();
    parseDeclarations();
    // At the end of the file, this finishes the translation unit.
    if (!compiler_->getDiagnostics().hasErrorOccurred()) parser_->ParseTopLevelDecl();
  });
  // Text parsed from now on is expected to fail often, and must not be corrected to something else.
  compiler_->getLangOpts().SpellChecking = false;
  errors_->stopPrinting();
  if (!error_) parseDelayedTemplates();
}

TranslationUnit::~TranslationUnit() {
  parser_.reset();
  action_->EndSourceFile();
}

void TranslationUnit::createCompiler(const std::string& source,
                                     const std::vector<std::string>& lastFlags) {
  const std::string driver = llvmProgram("clang");
  std::vector<const char*> arguments = {driver.c_str(), "-fsyntax-only"};
  const std::vector<std::string> flags = clangFlags(settings_, settings_.language, false);
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  for (const std::string& flag : lastFlags) arguments.push_back(flag.c_str());
  arguments.insert(arguments.end(),
                   {"-fparse-all-comments", "-fretain-comments-from-system-headers",
                    "-ferror-limit=0", "-x", isCxx() ? "c++" : "c", kMainFile});
  clang::DiagnosticOptions driverOptions;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), driverOptions, errors_.get(), /*ShouldOwnClient=*/false);
  std::shared_ptr<clang::CompilerInvocation> invocation = createInvocation(arguments, options);
  const auto refuseFlags = [&](bool hasFailed) {
    const auto error = errors_->take();
    if (!error && !hasFailed) return;
    throw UserError("Clang rejects the compiler flags" + (error ? ": " + error->message : "") +
                    "\nCheck --std, and the flags after `--` or in compile_flags.txt.");
  };
  refuseFlags(!invocation);
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getPreprocessorOpts().addRemappedFile(
      kMainFile, llvm::MemoryBuffer::getMemBufferCopy(source, kMainFile).release());
  compiler_ = std::make_unique<clang::CompilerInstance>(invocation);
  compiler_->createVirtualFileSystem();
  compiler_->createDiagnostics(errors_.get(), /*ShouldOwnClient=*/false);
  if (!compiler_->createTarget() ||
      !action_->BeginSourceFile(*compiler_, invocation->getFrontendOpts().Inputs.front())) {
    refuseFlags(true);
  }
}

void TranslationUnit::parseDeclarations() {
  while (parser_->getCurToken().isNot(clang::tok::eof) &&
         !compiler_->getDiagnostics().hasErrorOccurred()) {
    parser_->ParseTopLevelDecl();
  }
}

/// The importers read bodies. One that has an error costs only the stubs that use it.
void TranslationUnit::parseDelayedTemplates() {
  clang::Sema& semantics = sema();
  // By index: a body may define more of them.
  for (size_t next = 0; next < semantics.LateParsedTemplateMap.size(); ++next) {
    const auto& [function, text] = *(semantics.LateParsedTemplateMap.begin() + next);
    if (!function->isLateTemplateParsed()) continue;
    attempt([&, &tokens = *text] { semantics.LateTemplateParser(semantics.OpaqueParser, tokens); });
  }
}

Compilation TranslationUnit::compilation() const {
  Compilation result = settings_;
  for (const Inclusion& inclusion : inclusions_) {
    if (inclusion.from) continue;
    const std::string path = absolutePath(inclusion.file.getName());
    if (!llvm::is_contained(result.headers, path)) result.headers.push_back(path);
  }
  return result;
}

std::vector<std::string> TranslationUnit::filesRead() const {
  std::vector<std::string> paths;
  for (const auto& [file, contents] :
       llvm::make_range(sources().fileinfo_begin(), sources().fileinfo_end())) {
    if (!file.getName().ends_with(kMainFile)) paths.push_back(absolutePath(file.getName()));
  }
  std::ranges::sort(paths);
  return paths;
}

clang::SourceLocation TranslationUnit::end() const {
  return sources().getLocForEndOfFile(sources().getMainFileID());
}

std::optional<ClangError> TranslationUnit::attempt(llvm::function_ref<void()> work) {
  // Clang stops instantiating templates after a fatal error, so each attempt starts clean.
  errors_->take();
  compiler_->getDiagnostics().Reset(/*soft=*/true);
  work();
  compiler_->getDiagnostics().Reset(/*soft=*/true);
  return errors_->take();
}

clang::FileID TranslationUnit::addText(const std::string& text) {
  return sources().createFileID(llvm::MemoryBuffer::getMemBufferCopy(text, "<cxxtract>"),
                                clang::SrcMgr::C_User, 0, 0, end());
}

std::optional<ClangError> TranslationUnit::append(const std::string& source) {
  return attempt([&] {
    preprocessor().EnterSourceFile(addText(source), nullptr, end());
    parser_->ConsumeAnyToken();
    parseDeclarations();
    while (parser_->getCurToken().isNot(clang::tok::eof)) parser_->ConsumeAnyToken();
  });
}

}  // namespace cxxtract
