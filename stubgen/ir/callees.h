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

/// A C function that only computes: it takes no lock, and calls nothing of the program's.
bool isPureComputation(llvm::StringRef name);

/// It ends the process.
bool isAbort(llvm::StringRef name);

/// Part of the C++ runtime or our support code, through which exceptions pass as C++ says.
bool isCxxRuntime(llvm::StringRef name);

}  // namespace cxxtract
