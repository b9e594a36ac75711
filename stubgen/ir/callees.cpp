#include "stubgen/ir/callees.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>

namespace cxxtract {
namespace {

bool startsWithAny(llvm::StringRef name, std::initializer_list<llvm::StringRef> prefixes) {
  return llvm::any_of(prefixes, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

bool isAllocation(llvm::StringRef name) {
  static const llvm::StringSet<> kNames = {"malloc", "calloc", "free", "aligned_alloc"};
  return kNames.contains(name) || startsWithAny(name, {"_Znw", "_Zna", "_Zdl", "_Zda"});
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

bool isPureComputation(llvm::StringRef name) {
  static const llvm::StringSet<> kMemory = {"memcpy", "memmove", "memset",  "memcmp", "bcmp",
                                            "memchr", "strlen",  "strnlen", "strcmp", "strncmp",
                                            "strchr", "strrchr", "strstr",  "wcslen"};
  static const llvm::StringSet<> kMaths = {
      "sqrt",  "cbrt",  "hypot", "pow",   "exp",   "exp2",   "expm1",  "log",      "log2", "log10",
      "log1p", "sin",   "cos",   "tan",   "asin",  "acos",   "atan",   "atan2",    "sinh", "cosh",
      "tanh",  "asinh", "acosh", "atanh", "fmod",  "ldexp",  "frexp",  "modf",     "erf",  "erfc",
      "floor", "ceil",  "round", "trunc", "lrint", "lround", "sincos", "remainder"};
  const bool hasWidth = name.ends_with("f") || name.ends_with("l");
  return kMemory.contains(name) || kMaths.contains(name) ||
         (hasWidth && kMaths.contains(name.drop_back()));
}

bool isAbort(llvm::StringRef name) {
  return name == "abort" || name == "__assert_fail" || name == "__stack_chk_fail" ||
         name.starts_with("_ZSt21__glibcxx_assert_fail");
}

bool isCxxRuntime(llvm::StringRef name) {
  // These start threads or run the program's code under a C function.
  if (startsWithAny(name, {"_ZNSt6thread", "_ZNSt13__future_base"})) {
    return false;
  }
  return isAllocation(name) || name == "realloc" || name == "__dynamic_cast" ||
         startsWithAny(name, {"__cxa_", "_ZSt", "_ZNSt", "_ZNKSt", "_ZNSs", "_ZNKSs", "_ZNSa",
                              "_ZNSo", "_ZNSi", "_ZN8cxxtract", "cxxtract_"});
}

}  // namespace cxxtract
