// Stops includes, macros and templates that multiply without end. Clang limits only their depth.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

namespace cxxtract {

/// Going past a limit is a fatal error, whose ID this returns. The compiler must have its Sema.
unsigned limitExpansion(clang::CompilerInstance& compiler);

}  // namespace cxxtract
