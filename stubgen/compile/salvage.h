// Keeps the good stubs of a unit that has errors, so that it need not be compiled again.
//
// An error in a function's body leaves every type and declaration as it would have been. So the
// function can become one that is only declared, and the stubs that reach it can be erased.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "stubgen/compile/blame.h"

namespace clang {
class ASTConsumer;
class Sema;
}  // namespace clang

namespace llvm {
class Module;
}

namespace cxxtract {

/// For an error that Clang is reporting: UnitError::confinedTo.
clang::FunctionDecl* functionSpoiledBy(unsigned diagnostic, const clang::Sema& sema);

/// Lets `generator` go on to the end for as long as each of the `errors`, which grow, is confined.
/// It adds one for each function that fails without a message.
std::unique_ptr<clang::ASTConsumer> salvaging(std::unique_ptr<clang::ASTConsumer> generator,
                                              std::vector<UnitError>& errors);

/// The error of each spoiled function, by its symbols.
std::map<std::string, std::string> spoiledSymbols(const std::vector<UnitError>& errors,
                                                  clang::ASTContext& context);

/// Adds the stubs that reach a spoiled function to those `blamed`, and erases them all. Returns
/// false if more than stubs would have to go.
bool eraseSpoiledStubs(llvm::Module& module, const Pieces& pieces,
                       const std::map<std::string, std::string>& spoiled,
                       std::map<std::string, std::string>& blamed);

}  // namespace cxxtract
