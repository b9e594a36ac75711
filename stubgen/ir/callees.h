// What is known about the function that a call reaches.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class CallBase;
class Function;
}  // namespace llvm

namespace cxxtract {

/// Null for a call through a pointer.
const llvm::Function* calleeOf(const llvm::CallBase& call);

/// Null unless the code that will run is in this module.
const llvm::Function* visibleCalleeOf(const llvm::CallBase& call);

/// A function of the C library that only computes: it takes no lock, and calls nothing of the
/// program's. A function of the same name with a body or with other types is not one.
bool isPureComputation(const llvm::Function& function);

/// Such a function whose time depends on the length of what it is given.
bool goesThroughMemory(const llvm::Function& function);

/// A function of the C or C++ library that ends the process.
bool isAbort(const llvm::Function& function);

/// Part of the C++ runtime or our support code, through which exceptions pass as C++ says.
bool isCxxRuntime(llvm::StringRef name);

}  // namespace cxxtract
