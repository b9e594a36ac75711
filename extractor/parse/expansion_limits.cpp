#include "extractor/parse/expansion_limits.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateInstCallback.h>
#include <fmt/format.h>

namespace cxxtract {
namespace {

constexpr size_t kMostInclusions = 200'000;
constexpr size_t kMostExpansions = 2'000'000;    // from one use of a macro
constexpr size_t kMostInstantiations = 250'000;  // from one use of a template

class PreprocessorLimits : public clang::PPCallbacks {
 public:
  PreprocessorLimits(clang::CompilerInstance& compiler, unsigned error)
      : compiler_(compiler), error_(error) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*last*/) override {
    const clang::SourceManager& sources = compiler_.getSourceManager();
    if (reason != EnterFile || !sources.getFileEntryRefForID(sources.getFileID(location)) ||
        ++inclusions_ != kMostInclusions) {
      return;
    }
    compiler_.getDiagnostics().Report(location, error_)
        << fmt::format("headers are included more than {} times", kMostInclusions);
    compiler_.getPreprocessorOpts().SingleFileParseMode = true;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    if (name.getLocation().isFileID()) {
      use_ = name;
      expansions_ = 0;
    }
    if (++expansions_ == kMostExpansions) {
      compiler_.getDiagnostics().Report(use_.getLocation(), error_)
          << fmt::format("{} expands more than {} macros",
                         use_.getIdentifierInfo()->getName().str(), kMostExpansions);
    }
    // The preprocessor goes on after an error, for as long as there are macros.
    if (expansions_ >= kMostExpansions) name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

 private:
  clang::CompilerInstance& compiler_;
  unsigned error_;
  size_t inclusions_ = 0;
  size_t expansions_ = 0;
  clang::Token use_{};
};

class TemplateLimit : public clang::TemplateInstantiationCallback {
 public:
  using Context = clang::Sema::CodeSynthesisContext;

  explicit TemplateLimit(unsigned error) : error_(error) {}

  void atTemplateBegin(const clang::Sema& sema, const Context& context) override {
    if (sema.CodeSynthesisContexts.size() <= 1) instantiations_ = 0;
    if (context.Kind != Context::TemplateInstantiation ||
        ++instantiations_ != kMostInstantiations) {
      return;
    }
    sema.getDiagnostics().Report(sema.CodeSynthesisContexts.front().PointOfInstantiation, error_)
        << fmt::format("one use of a template instantiates more than {} others",
                       kMostInstantiations);
  }

  void atTemplateEnd(const clang::Sema& /*sema*/, const Context& /*context*/) override {}
  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}

 private:
  unsigned error_;
  size_t instantiations_ = 0;
};

}  // namespace

unsigned limitExpansion(clang::CompilerInstance& compiler) {
  const unsigned error =
      compiler.getDiagnostics().getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0");
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<PreprocessorLimits>(compiler, error));
  compiler.getSema().TemplateInstCallbacks.push_back(std::make_unique<TemplateLimit>(error));
  return error;
}

}  // namespace cxxtract
