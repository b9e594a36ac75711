#include "stubgen/ir/captures.h"

#include <llvm/IR/Function.h>

namespace cxxtract {
namespace {

constexpr int kInResult = -1;
constexpr int kAnywhere = -2;

SlotFacts factsOf(const FlowSummary& summary, unsigned slot) {
  const unsigned pointer = place::of(slot);
  const bool isInNew = summary[place::kNew].test(pointer);
  const auto holds = [&](unsigned holder) {
    return summary[holder].test(pointer) || (isInNew && summary[holder].test(place::kNew));
  };
  SlotFacts facts;
  for (unsigned holder = place::kFirstArgument; holder < summary.size(); ++holder) {
    // An object that points into itself keeps nothing.
    if (place::argumentOf(holder) != slot && holds(holder)) {
      facts.storedIn.insert(static_cast<int>(place::argumentOf(holder)));
    }
  }
  if (holds(place::kElsewhere)) {
    facts.storedIn.insert(kAnywhere);
  }
  if (isInNew && summary[place::kResult].test(place::kNew)) {
    facts.storedIn.insert(kInResult);
  }
  const bool isOutOfSight = summary[place::kUnseen].test(pointer);
  facts.isReturned = summary[place::kResult].test(pointer) ||
                     summary[place::kResult].test(place::behind(slot)) ||
                     (isOutOfSight && summary[place::kResult].test(place::kElsewhere));
  if (!facts.storedIn.empty()) {
    facts.capture = Capture::Stored;
  } else if (!isOutOfSight) {
    facts.capture = Capture::None;
  }
  return facts;
}

}  // namespace

const FlowSummary* Captures::summaryOf(const llvm::Function& function) {
  // The entry is empty while it is being made, so a recursive call counts as out of sight.
  const auto [entry, isNew] = summaries_.try_emplace(&function);
  std::optional<FlowSummary>& summary = entry->second;
  if (isNew) {
    summary =
        summariseFlow(function, [this](const llvm::Function& callee) { return summaryOf(callee); });
  }
  return summary ? &*summary : nullptr;
}

std::vector<SlotFacts> Captures::slotsOf(const llvm::Function& stub) {
  const FlowSummary& summary = *summaryOf(stub);
  std::vector<SlotFacts> slots;
  slots.reserve(stub.arg_size());
  for (unsigned slot = 0; slot < stub.arg_size(); ++slot) {
    slots.push_back(factsOf(summary, slot));
  }
  return slots;
}

}  // namespace cxxtract
