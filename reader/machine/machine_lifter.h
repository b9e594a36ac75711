// Cuts machine code into blocks, and lifts its calls and jumps, alike for every processor.
#pragma once

#include "reader/code/processor.h"

namespace cxxtract::reader {

class MachineLifter : public Lifter {
 public:
  Entry entryOf(Address function) final;
  Block blockAt(Address address) final;

 protected:
  static constexpr Address kLongestFunction = 1 << 20;
  static constexpr size_t kMostCases = 4096;

  /// What may follow an instruction.
  enum class Flow : std::uint8_t {
    Next,
    NextInFunction,  // a call or padding, after which a function may just end
    NextBlock,
    Nothing,
  };

  struct Step {
    Flow flow = Flow::Nothing;
    Address next = 0;
  };

  /// The first temporary holds the targets of calls and jumps.
  MachineLifter(Image& image, const Convention& convention, Entry entry);

  virtual void startBlock() = 0;
  virtual Step liftAt(Address address, Block& block) = 0;

  /// The word that a function jumps through at once, as an entry of the PLT does.
  virtual std::optional<Address> findSlot(Address function) = 0;

  [[nodiscard]] Image& image() const { return image_; }

  /// Empty outside code.
  [[nodiscard]] llvm::ArrayRef<std::uint8_t> codeAt(Address address) const;

  /// Where a direct call really leads: past an entry of the PLT, to an import.
  Address calleeAt(Address function);

  static Step giveUp(Block& block);
  static void branch(Address target, Block& block, Operation::Code code = Operation::Code::Branch,
                     Register condition = kNoRegister);
  static Step jumpThrough(Register target, Address jump, Block& block);
  Step leave(Block& block) const;
  Step callThrough(Register callee, Extent call, Block& block, bool isLocal = false) const;
  Step callDirectly(Address callee, Extent call, Block& block);

 private:
  std::optional<Address> slotOf(Address function);
  Register addressOf(Address address, Block& block) const;

  Image& image_;
  const Convention& convention_;
  Entry entry_;
  std::map<Address, std::optional<Address>> slots_;
};

}  // namespace cxxtract::reader
