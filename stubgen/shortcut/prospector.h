// Finds the stubs that only a call into the library keeps from being critical, or from being
// leaves.
#pragma once

#include <map>
#include <set>
#include <string>

#include "stubgen/shortcut/prospect.h"

namespace llvm {
class Module;
}

namespace cxxtract {

class Prospector {
 public:
  /// Holds on to the overriders' bodies, which the optimiser would drop.
  explicit Prospector(llvm::Module& module);

  /// Once the module is optimised. Lets the bodies go.
  Prospects find(const std::set<std::string>& stubs);

 private:
  llvm::Module& module_;
  std::map<std::string, Overrider> overriders_;  // by stub
};

}  // namespace cxxtract
