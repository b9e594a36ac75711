#include "reader/machine/machine_lifter.h"

namespace cxxtract::reader {
namespace {

using Code = Operation::Code;

constexpr size_t kLongestBlock = 4096;

}  // namespace

MachineLifter::MachineLifter(Image& image, const Convention& convention, Entry entry)
    : image_(image), convention_(convention), entry_(std::move(entry)) {}

Entry MachineLifter::entryOf(Address /*function*/) { return entry_; }

Block MachineLifter::blockAt(Address address) {
  Block block;
  if (address >= kFirstImport) {
    jumpThrough(addressOf(address, block), address, block);
    return block;
  }
  const std::optional<Extent> function = image_.unwinding->functionAt(address);
  startBlock();
  while (true) {
    const auto [flow, next] = liftAt(address, block);
    // A call at the very end does not return, but assembly may run on into the next function.
    const bool isAtEnd = function && next >= function->end;
    if (flow == Flow::Nothing || (isAtEnd && flow == Flow::NextInFunction)) {
      return block;
    }
    if (isAtEnd || flow == Flow::NextBlock || block.operations.size() > kLongestBlock) {
      branch(next, block);
      return block;
    }
    address = next;
  }
}

llvm::ArrayRef<std::uint8_t> MachineLifter::codeAt(Address address) const {
  const Segment* segment = image_.segmentAt(address);
  return segment != nullptr && segment->isCode ? image_.bytesAt(address)
                                               : llvm::ArrayRef<std::uint8_t>();
}

std::optional<Address> MachineLifter::slotOf(Address function) {
  const auto [entry, isNew] = slots_.try_emplace(function);
  if (isNew) {
    entry->second = findSlot(function);
  }
  return entry->second;
}

Address MachineLifter::calleeAt(Address function) {
  const std::optional<Address> slot = slotOf(function);
  return slot ? image_.pointerAt(*slot).value_or(kUnknownAddress) : function;
}

Register MachineLifter::addressOf(Address address, Block& block) const {
  block.operations.push_back({.code = Code::AddressOf,
                              .target = entry_.registerCount,
                              .number = static_cast<std::int32_t>(address)});
  return entry_.registerCount;
}

MachineLifter::Step MachineLifter::giveUp(Block& block) {
  block.operations.push_back({Code::GiveUp});
  return {};
}

// A direct tail call is followed like any branch, so it need not be told from a cold part.
void MachineLifter::branch(Address target, Block& block, Code code, Register condition) {
  block.operations.push_back(
      {.code = code, .first = condition, .number = static_cast<std::int32_t>(target)});
}

MachineLifter::Step MachineLifter::jumpThrough(Register target, Address jump, Block& block) {
  block.operations.push_back(
      {.code = Code::Jump, .first = target, .number = static_cast<std::int32_t>(jump)});
  return {};
}

MachineLifter::Step MachineLifter::leave(Block& block) const {
  const auto [first, second] = convention_.resultRegisters;
  block.operations.push_back({.code = Code::Return, .first = first, .second = second});
  return {};
}

MachineLifter::Step MachineLifter::callThrough(Register callee, Extent call, Block& block,
                                               bool isLocal) const {
  const std::optional<Landing> landing = image_.unwinding->landingOf(call.end - 1);
  if (!landing) {
    return giveUp(block);
  }
  const auto [first, second] = convention_.resultRegisters;
  block.operations.push_back(
      {Code::Call, first, callee, second, static_cast<std::int32_t>(block.calls.size())});
  block.calls.push_back({call.start, *landing, isLocal});
  return {Flow::NextInFunction, call.end};
}

MachineLifter::Step MachineLifter::callDirectly(Address callee, Extent call, Block& block) {
  const std::optional<Address> slot = slotOf(callee);
  const Register target = addressOf(slot.value_or(callee), block);
  if (slot) {
    block.operations.push_back({Code::Load, target, target});
  }
  return callThrough(target, call, block, !slot && callee < kFirstImport);
}

}  // namespace cxxtract::reader
