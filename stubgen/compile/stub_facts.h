// What optimised IR tells about each stub.
#pragma once

#include <map>
#include <set>
#include <string>

#include "model/stubs.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace cxxtract {

std::map<std::string, StubFacts> findStubFacts(llvm::Module& module,
                                               const std::set<std::string>& stubs,
                                               bool withBytecode);

}  // namespace cxxtract
