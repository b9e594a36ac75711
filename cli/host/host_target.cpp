#include "cli/host/host_target.h"

#include <fmt/format.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include "compiler/llvm_files.h"
#include "model/basics.h"

namespace cxxtract {

Target hostTarget() {
  Target target = linuxX64Target(clangResourceFolder());
  const llvm::Triple host(llvm::sys::getProcessTriple());
  const llvm::Triple wanted(target.triple);
  if (host.getArch() != wanted.getArch() || host.getOS() != wanted.getOS()) {
    throw UserError(fmt::format("bindings can be made only on {}, and this machine is {}.",
                                target.name, host.str()));
  }
  return target;
}

}  // namespace cxxtract
