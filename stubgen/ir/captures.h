// Which of a stub's arguments outlive the call.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/stubs.h"
#include "stubgen/ir/pointer_flow.h"

namespace cxxtract {

class Captures {
 public:
  /// Fills in all but `isAlwaysDereferenced`.
  std::vector<SlotFacts> slotsOf(const llvm::Function& stub);

 private:
  const FlowSummary* summaryOf(const llvm::Function& function);

  std::map<const llvm::Function*, std::optional<FlowSummary>> summaries_;
};

}  // namespace cxxtract
