#include "stubgen/ir/callees.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace cxxtract {
namespace {

bool startsWithAny(llvm::StringRef name, std::initializer_list<llvm::StringRef> prefixes) {
  return llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

bool isAllocation(llvm::StringRef name) {
  static const llvm::StringSet<> kNames = {"malloc", "calloc", "free", "aligned_alloc"};
  return kNames.contains(name) || startsWithAny(name, {"_Znw", "_Zna", "_Zdl", "_Zda"});
}

/// C reserves the external names of its library. LLVM knows the types that go with them.
bool isOfCLibrary(const llvm::Function& function) {
  llvm::LibFunc which{};
  return function.isDeclaration() &&
         llvm::TargetLibraryInfoImpl(function.getParent()->getTargetTriple())
             .getLibFunc(function, which);
}

}  // namespace

const llvm::Function* calleeOf(const llvm::CallBase& call) {
  return llvm::dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

const llvm::Function* visibleCalleeOf(const llvm::CallBase& call) {
  const llvm::Function* callee = calleeOf(call);
  return callee == nullptr || callee->isDeclaration() || callee->isInterposable() ? nullptr
                                                                                  : callee;
}

bool isPureComputation(const llvm::Function& function) {
  static const llvm::StringSet<> kMaths = {
      "sqrt",  "cbrt",  "hypot", "pow",   "exp",   "exp2",   "expm1",  "log",      "log2", "log10",
      "log1p", "sin",   "cos",   "tan",   "asin",  "acos",   "atan",   "atan2",    "sinh", "cosh",
      "tanh",  "asinh", "acosh", "atanh", "fmod",  "ldexp",  "frexp",  "modf",     "erf",  "erfc",
      "floor", "ceil",  "round", "trunc", "lrint", "lround", "sincos", "remainder"};
  const llvm::StringRef name = function.getName();
  const bool hasWidth = name.ends_with("f") || name.ends_with("l");
  const bool isMaths = kMaths.contains(name) || (hasWidth && kMaths.contains(name.drop_back()));
  return isMaths ? isOfCLibrary(function) : goesThroughMemory(function);
}

bool goesThroughMemory(const llvm::Function& function) {
  static const llvm::StringSet<> kMemory = {"memcpy", "memmove", "memset",  "memcmp", "bcmp",
                                            "memchr", "strlen",  "strnlen", "strcmp", "strncmp",
                                            "strchr", "strrchr", "strstr",  "wcslen"};
  return kMemory.contains(function.getName()) && isOfCLibrary(function);
}

bool isAbort(const llvm::Function& function) {
  const llvm::StringRef name = function.getName();
  return function.isDeclaration() && function.doesNotReturn() &&
         (name == "abort" || name == "__assert_fail" || name == "__stack_chk_fail" ||
          startsWithAny(name,
                        {"_ZSt21__glibcxx_assert_fail", "_ZNSt3__122__libcpp_verbose_abort"}));
}

bool isCxxRuntime(llvm::StringRef name) {
  // These start threads or run the program's code under a C function.
  if (startsWithAny(
          name, {"_ZNSt6thread", "_ZNSt13__future_base", "_ZNSt3__16thread",
                 "_ZNSt3__117__assoc_sub_state", "_ZNSt3__16future", "_ZNSt3__111__call_once"})) {
    return false;
  }
  return isAllocation(name) || name == "realloc" || name == "__dynamic_cast" ||
         startsWithAny(name, {"__cxa_", "_ZSt", "_ZNSt", "_ZNKSt", "_ZNSs", "_ZNKSs", "_ZNSa",
                              "_ZNSo", "_ZNSi", "_ZN8cxxtract", "cxxtract_"});
}

}  // namespace cxxtract
