// Finds the method that each stub's virtual call names, which the IR alone would not tell.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "stubgen/shortcut/prospect.h"

namespace clang {
class ASTConsumer;
class CodeGenerator;
}  // namespace clang

namespace llvm {
class Module;
}

namespace cxxtract {

/// Adds to what `consumer` has `generator` emit: the method, with its body if that might be a leaf,
/// and a note on the stub.
std::unique_ptr<clang::ASTConsumer> notingOverriders(std::unique_ptr<clang::ASTConsumer> consumer,
                                                     clang::CodeGenerator& generator);

/// Removes those notes, and gives them by stub.
std::map<std::string, Overrider> takeOverriders(llvm::Module& module);

}  // namespace cxxtract
