// One parse of the headers, kept open so that more text can be parsed in its scope.
#pragma once

#include <clang/Basic/FileEntry.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Parse/Parser.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

struct ClangError {
  unsigned id = 0;
  std::string message;   // one line, without a position
  std::string argument;  // the diagnostic's first, where that is text
  Position position;
  bool isInTemplateBody = false;   // found in its text, before any use
  std::vector<std::string> notes;  // those that point into a header, with their positions
  std::string printed;  // as the compiler shows it; only for an error in the headers themselves
};

struct Inclusion {
  clang::OptionalFileEntryRef from;  // none for a header that the user named
  clang::FileEntryRef file;
  bool isQuoted = false;
};

/// An absolute path without `.` or `..`, which keeps symbolic links where it can.
std::string absolutePath(llvm::StringRef path);

class TranslationUnit {
 public:
  /// Parses `source` up to its first error, with the flags of the stubs and then `lastFlags`.
  TranslationUnit(Compilation settings, const std::string& source,
                  const std::vector<std::string>& lastFlags = {});
  TranslationUnit(const TranslationUnit&) = delete;
  TranslationUnit& operator=(const TranslationUnit&) = delete;
  ~TranslationUnit();

  [[nodiscard]] const std::optional<ClangError>& error() const { return error_; }
  [[nodiscard]] Compilation compilation() const;
  [[nodiscard]] const std::vector<Inclusion>& inclusions() const { return inclusions_; }
  [[nodiscard]] std::vector<std::string> filesRead() const;
  /// A header that kept including itself, if any.
  [[nodiscard]] const std::string& recursiveHeader() const { return recursiveHeader_; }
  [[nodiscard]] bool hasExpandedTooFar() const { return error_ && error_->id == limitError_; }
  [[nodiscard]] const Target& target() const { return settings_.target; }
  [[nodiscard]] LayoutRule layoutRule() const { return settings_.layoutRule; }
  [[nodiscard]] bool isCxx() const { return settings_.language == Language::Cxx; }
  /// Every C++ class that has been completed so far, but for templates.
  [[nodiscard]] const std::vector<const clang::CXXRecordDecl*>& classes() const { return classes_; }

  [[nodiscard]] clang::ASTContext& context() const { return compiler_->getASTContext(); }
  [[nodiscard]] clang::Sema& sema() const { return compiler_->getSema(); }
  [[nodiscard]] clang::Preprocessor& preprocessor() const { return compiler_->getPreprocessor(); }
  [[nodiscard]] clang::SourceManager& sources() const { return compiler_->getSourceManager(); }
  [[nodiscard]] clang::Parser& parser() const { return *parser_; }
  /// The end of the headers, where everything that they declare is visible.
  [[nodiscard]] clang::SourceLocation end() const;

  /// Runs `work`, and gives the first error that Clang reported meanwhile.
  std::optional<ClangError> attempt(llvm::function_ref<void()> work);
  clang::FileID addText(const std::string& text);
  /// Parses further declarations, as if they followed the headers.
  std::optional<ClangError> append(const std::string& source);

 private:
  class ErrorCollector;
  class InclusionRecorder;
  class Action;

  void createCompiler(const std::string& source, const std::vector<std::string>& lastFlags);
  void parseDeclarations();
  void parseDelayedTemplates();

  Compilation settings_;
  std::vector<const clang::CXXRecordDecl*> classes_;
  std::optional<ClangError> error_;
  unsigned limitError_ = 0;
  std::vector<Inclusion> inclusions_;
  std::string recursiveHeader_;
  std::unique_ptr<ErrorCollector> errors_;
  std::unique_ptr<clang::CompilerInstance> compiler_;
  std::unique_ptr<Action> action_;
  std::unique_ptr<clang::Parser> parser_;
};

}  // namespace cxxtract
