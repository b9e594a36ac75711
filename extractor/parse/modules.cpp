#include "extractor/parse/modules.h"

#include <clang/Lex/DependencyDirectivesScanner.h>
#include <clang/Sema/Sema.h>
#include <fmt/format.h>

namespace cxxtract {
namespace {

namespace scan = clang::dependency_directives_scan;

/// The first line that starts with one of these directives, or zero.
unsigned lineOf(llvm::StringRef text, std::initializer_list<scan::DirectiveKind> kinds) {
  llvm::SmallVector<scan::Token> tokens;
  llvm::SmallVector<scan::Directive> directives;
  if (clang::scanSourceForDependencyDirectives(text, tokens, directives)) return 0;
  for (const scan::Directive& directive : directives) {
    if (llvm::is_contained(kinds, directive.Kind)) {
      return text.take_front(directive.Tokens.front().Offset).count('\n') + 1;
    }
  }
  return 0;
}

}  // namespace

void refuseModules(const TranslationUnit& unit) {
  const std::optional<ClangError>& error = unit.error();
  for (const Inclusion& inclusion : unit.inclusions()) {
    const llvm::StringRef name = inclusion.file.getName();
    const bool hasError = error && name == error->position.file;
    if (inclusion.from && !hasError) continue;
    const auto buffer = unit.sources().getMemoryBufferForFileOrNone(inclusion.file);
    const llvm::StringRef text = buffer ? buffer->getBuffer() : "";
    // A file that is a module only under some macro is a header if it compiles as one.
    const bool isSuspect = error || unit.sema().getCurrentModule() != nullptr;
    if (isSuspect && lineOf(text, {scan::cxx_export_module_decl}) != 0) {
      throw UserError(fmt::format(
          "{} is the interface of a C++20 module, and cxxtract binds headers.\nName the header "
          "that the module wraps. If there is none, copy the file to a header, delete its "
          "`module` lines and each `export`, turn each `import` into an #include, and bind that.",
          name.str()));
    }
    if (hasError && lineOf(text, {scan::cxx_import_decl, scan::cxx_export_import_decl}) ==
                        error->position.line) {
      throw UserError(
          fmt::format("{}:{}: it imports a C++20 module, and cxxtract reads only headers.\nReplace "
                      "the `import` with an #include of the headers that declare the same.",
                      name.str(), error->position.line));
    }
  }
}

}  // namespace cxxtract
