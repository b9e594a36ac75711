// Works out which pieces the compiler's errors belong to.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <map>
#include <string>
#include <vector>

#include "stubgen/print/unit.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
}  // namespace clang

namespace cxxtract {

struct UnitError {
  std::string message;
  clang::SourceLocation location;
  clang::SourceLocation enclosing;    // the outermost declaration that the parser was in
  clang::SourceLocation requestedAt;  // what set off the instantiations, if there were any
  std::vector<const clang::Decl*> beingDefined;
  const clang::FunctionDecl* pattern = nullptr;  // the template in whose own text it is
  clang::FunctionDecl* confinedTo = nullptr;     // if it spoils nothing but this one's body
};

/// The first error of each piece that would fail on its own too. Clang reports a failed
/// instantiation once, so this includes pieces that no error names.
std::map<std::string, std::string> blamePieces(const Unit& unit,
                                               const std::vector<UnitError>& errors,
                                               clang::ASTContext& context);

}  // namespace cxxtract
