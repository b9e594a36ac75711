#include "stubgen/compile/stub_facts.h"

#include <llvm/IR/Module.h>

#include "stubgen/ir/dereferences.h"
#include "stubgen/ir/effects.h"
#include "stubgen/ir/thread_locals.h"
#include "stubgen/leaf/encoder.h"

namespace cxxtract {

std::map<std::string, StubFacts> findStubFacts(llvm::Module& module,
                                               const std::set<std::string>& stubs,
                                               bool withBytecode) {
  Dereferences dereferences;
  const Effects effects(module);
  const ThreadLocals threadLocals(module);
  std::map<std::string, StubFacts> all;
  for (const std::string& name : stubs) {
    const llvm::Function& stub = *module.getFunction(name);
    StubFacts& facts = all[name];
    for (const llvm::Argument& slot : stub.args()) {
      facts.slots.push_back({dereferences.isCertain(slot)});
    }
    facts.isAllInSight = effects.isAllInSight(stub);
    facts.isCritical = effects.isCritical(stub);
    facts.canUseJavaHeap = facts.isCritical && !effects.needsWideAlignment(stub);
    facts.canUnwind = effects.canUnwind(stub);
    facts.usesThreadLocal = threadLocals.areUsedBy(stub);
    facts.onlyReadsThreadLocal =
        facts.usesThreadLocal && facts.isAllInSight && !threadLocals.areWrittenBy(stub);
    facts.returnsThreadLocal = threadLocals.areReturnedBy(stub);
    if (withBytecode && facts.isCritical) {
      facts.bytecode = encodeLeaf(stub);
    }
  }
  return all;
}

}  // namespace cxxtract
