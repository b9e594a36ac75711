#include "reader/flow/walk.h"

#include "reader/flow/call_site.h"
#include "reader/flow/small_numbers.h"
#include "reader/flow/summarise.h"

namespace cxxtract::reader {
namespace {

using Code = Operation::Code;
using Kind = Node::Kind;

constexpr size_t kMostSteps = 150'000;
constexpr unsigned kVisitsBeforeWidening = 6;

struct State {
  std::vector<Value> registers;
  SmallNumbers numbers;
  Frame frame;
};

struct Visited {
  State start;
  std::optional<Block> block;
  unsigned visits = 0;
};

class Walk {
 public:
  Walk(Location function, const Surroundings& surroundings)
      : function_(function),
        around_(surroundings),
        convention_(surroundings.convention),
        image_(surroundings.program.image(function.image)),
        entry_(image_.lifter->entryOf(function.address)),
        memory_(values_, surroundings.constants),
        state_{std::vector<Value>(entry_.registerCount + entry_.temporaryCount),
               SmallNumbers(entry_.registerCount + entry_.temporaryCount),
               Frame(values_, convention_)} {}

  WalkResult run(const ConstantArguments& constants) {
    for (const auto& [word, argument] : llvm::enumerate(entry_.arguments)) {
      set(argument, values_.of(exactly(argumentNode(word))));
      state_.numbers.receive(argument, word, constants);
    }
    set(entry_.stackPointer, values_.of(exactly(kWholeFrame.node)));
    summary_ = {.returns = false, .isFromMachineCode = hasFrame() && !image_.isStandard};
    goTo(function_.address, state_);
    // Whole passes take fewer steps than going back for each change.
    for (Address last = 0; !pending_.empty() && isGoing();) {
      const auto next = pending_.upper_bound(last);
      last = pending_.extract(next == pending_.end() ? pending_.begin() : next).value();
      visit(function_.address + last);
      for (const Address block : memory_.takeStaleBlocks()) {
        schedule(block);
      }
    }
    const bool isWhole = isGoing();
    Summary summary = summarise(values_, memory_, results_);
    summary.returns = false;
    summary.include(summary_);
    return {std::move(summary), isWhole, steps()};
  }

 private:
  [[nodiscard]] size_t steps() const { return steps_ + values_.work(); }
  [[nodiscard]] bool isGoing() const { return !hasGivenUp_ && steps() < kMostSteps; }
  [[nodiscard]] bool hasFrame() const { return entry_.stackPointer != kNoRegister; }

  [[nodiscard]] Value get(Register id) const {
    return id < state_.registers.size() ? state_.registers[id] : kNull;
  }

  void set(Register id, Value value) {
    if (id < state_.registers.size()) {
      state_.registers[id] = value;
    }
    if (id < summary_.changedRegisters.size() && hasFrame()) {
      summary_.changedRegisters.set(id);
    }
  }

  // The order of addresses suits compiled code. Cold parts lie lower, and so come last.
  void schedule(Address block) { pending_.insert(block - function_.address); }

  void goTo(Address address, const State& state) {
    steps_ += 1 + (state.frame.size() / 4) + (entry_.registerCount / 32);
    const auto known = blocks_.find(address);
    if (known == blocks_.end()) {
      blocks_.emplace(address, Visited{state});
      schedule(address);
      return;
    }
    State& start = known->second.start;
    const bool widens = known->second.visits > kVisitsBeforeWidening;
    bool changed = start.frame.include(state.frame, widens);
    changed |= start.numbers.include(state.numbers, entry_.registerCount);
    for (Register id = 0; id < entry_.registerCount; ++id) {
      if (const Value old = start.registers[id], more = state.registers[id]; old != more) {
        start.registers[id] = widens ? values_.widen(old, more) : values_.either(old, more);
        changed |= start.registers[id] != old;
      }
    }
    if (changed) {
      schedule(address);
    }
  }

  void visit(Address address) {
    Visited& visited = blocks_.at(address);
    if (!visited.block) {
      visited.block = image_.lifter->blockAt(address);
    }
    ++visited.visits;
    state_ = visited.start;
    memory_.enter(address, state_.frame);
    const bool maySaveVariadics =
        convention_.countsVariadicsBack && hasFrame() && mayStartFunction(address);
    for (const Operation& operation : visited.block->operations) {
      ++steps_;
      if (!isGoing() || !perform(operation, *visited.block)) {
        return;
      }
      if (maySaveVariadics && operation.code == Code::Store) {
        noteSaved(operation, visited.start);
      }
    }
  }

  [[nodiscard]] bool mayStartFunction(Address address) const {
    const std::optional<Extent> function = image_.unwinding->functionAt(address);
    return !function || function->start == address;
  }

  /// After a tail call, the registers no longer hold the arguments of the walk's own function.
  void noteSaved(const Operation& store, const State& start) {
    for (const auto& [word, id] : llvm::enumerate(convention_.argumentRegisters)) {
      if (id == store.second && get(id) == start.registers[id]) {
        for (const Pointer place : values_[values_.shift(get(store.first), store.number)]) {
          state_.frame.noteSaved(place, word);
        }
      }
    }
  }

  /// Gives whether the block goes on.
  bool perform(const Operation& operation, const Block& block) {
    const Value first = get(operation.first);
    const Value second = get(operation.second);
    switch (operation.code) {
      case Code::Store:
      case Code::MayStore:
        memory_.store(placesAt(values_.shift(first, operation.number)), second,
                      operation.code == Code::Store);
        break;
      case Code::CopyMemory:
        memory_.store(placesAt(values_.blur(first)), memory_.load(values_.blur(second)), false);
        break;
      case Code::Compare:
        memory_.seek(first, second);
        memory_.seek(second, first);
        break;
      case Code::Call:
        return call(operation, block.calls[operation.number]);
      case Code::Branch:
        goTo(operation.number, state_);
        break;
      case Code::BranchIf:
      case Code::BranchUnless:
        return branch(operation);
      case Code::Jump:
        jump(first, operation.number);
        break;
      case Code::Return:
        hasGivenUp_ |= hasLostStack();
        leave({first, second});
        break;
      case Code::GiveUp:
        hasGivenUp_ = true;
        break;
      default:
        if (operation.code == Code::HasBits || operation.code == Code::Differs) {
          noteTest(operation.first);
        }
        set(operation.target, compute(operation, first, second));
        state_.numbers.perform(operation);
    }
    return true;
  }

  /// At a return: whether the size of the frame was misread, and so the places of its arguments.
  [[nodiscard]] bool hasLostStack() const {
    const llvm::ArrayRef<Pointer> top = values_[get(entry_.stackPointer)];
    return top.size() == 1 && top[0].is(Kind::Frame) && top[0].isExact() && top[0].offset != 0;
  }

  void noteTest(Register id) {
    if (const std::optional<unsigned> word = state_.numbers.argumentIn(id)) {
      summary_.testedWords.set(*word);
    }
  }

  bool branch(const Operation& operation) {
    const std::optional<std::uint8_t> condition = state_.numbers.constantIn(operation.first);
    if (condition && (*condition != 0) != (operation.code == Code::BranchIf)) {
      return true;
    }
    goTo(operation.number, state_);
    return !condition;
  }

  Value compute(const Operation& operation, Value first, Value second) {
    switch (operation.code) {
      case Code::Number:
      case Code::Narrow:
      case Code::HasBits:
      case Code::Differs:
        return number_;
      case Code::Constant:
        return operation.number == 0 ? kNull : number_;
      case Code::Global:
        return values_.of(kGlobal);
      case Code::AddressOf:
        return values_.of(
            around_.constants.pointerTo({function_.image, static_cast<Address>(operation.number)}));
      case Code::PageOf:
        return values_.of(
            function_.image >= Node::kAnyField
                ? kGlobal
                : exactly({Kind::Image, Node::kPage, static_cast<std::uint16_t>(function_.image)},
                          operation.number));
      case Code::Local:
        return values_.of(exactly({Kind::Local, 0, static_cast<std::uint16_t>(operation.number)}));
      case Code::Copy:
        return operation.number == 0 ? first : settled(values_.shift(first, operation.number));
      case Code::Either:
        return values_.either(first, second);
      case Code::Add:
        return values_.add(first, second);
      case Code::Subtract:
        return values_.subtract(first, second);
      case Code::Scramble:
        return values_.scramble(values_.either(first, second));
      case Code::Load:
        return memory_.load(values_.shift(first, operation.number));
      case Code::TableEntry:
        return entriesOf(first);
      default:
        return values_.of(kUnknown);
    }
  }

  Value settled(Value moved) {
    return llvm::none_of(values_[moved], [](Pointer one) { return one.is(Kind::Image); })
               ? moved
               : values_.map(moved, [&](Pointer one) { return around_.constants.settled(one); });
  }

  /// An address that was computed from numbers alone could be anywhere.
  Value placesAt(Value address) { return address == number_ ? values_.of(kUnknown) : address; }

  Value entriesOf(Value tables) {
    Pointers entries(values_[tables]);
    for (Pointer& entry : entries) {
      entry = entry.is(Kind::Image) ? exactly({Kind::Table, 0, entry.node.index}, entry.offset)
                                    : kNumber;
    }
    return values_.of(entries);
  }

  void leave(const std::array<Value, 2>& results) {
    summary_.returns = true;
    results_ = {values_.either(results_[0], results[0]), values_.either(results_[1], results[1])};
  }

  void jump(Value targets, Address address) {
    const llvm::ArrayRef<Pointer> pointers = values_[targets];
    if (llvm::any_of(pointers, [](Pointer target) { return target.is(Kind::Table); })) {
      for (const Pointer table : pointers) {
        const bool isOurs = table.is(Kind::Table) && table.node.index == function_.image;
        const std::vector<Address> cases =
            isOurs ? image_.lifter->casesOf(table.offset, address) : std::vector<Address>();
        hasGivenUp_ |= cases.empty();
        for (const Address target : std::set(cases.begin(), cases.end())) {
          goTo(target, state_);
        }
      }
    } else if (get(entry_.stackPointer) == values_.of(exactly(kWholeFrame.node))) {
      tailCall(targets, address);
    } else {
      hasGivenUp_ = true;
    }
  }

  void tailCall(Value targets, Address address) {
    const auto isCode = [](Pointer target) { return target.is(Kind::Image); };
    if (!llvm::all_of(values_[targets],
                      [&](auto target) { return isCode(target) || target.node.isSymbolic(); })) {
      // It may be a switch in a form that is not recognised, whose cases see every register.
      for (const Register id : convention_.scratchRegisters) {
        memory_.lose(get(id));
      }
      for (std::int32_t at = 0; at < convention_.homeSize; at += kWordSize) {
        memory_.lose(
            state_.frame.load(exactly(kWholeFrame.node, convention_.returnAddressSize + at)));
      }
    }
    const Outcome outcome = enter(targets, {.site = address}, convention_.returnAddressSize);
    summary_.changedRegisters.set();
    if (outcome.returns) {
      leave(outcome.results);
    }
  }

  struct Outcome {
    std::array<Value, 2> results{};
    RegisterSet changedRegisters;
    bool returns = false;
  };

  bool call(const Operation& operation, const Call& call) {
    Outcome outcome = enter(get(operation.first), call, 0);
    const std::array<Register, 2> targets{operation.target, operation.second};
    if (hasFrame()) {
      if (!call.isLocal) {
        outcome.changedRegisters.set();
      }
      for (const Register id : convention_.scratchRegisters) {
        state_.numbers.forget(id);
        if (outcome.changedRegisters.test(id)) {
          set(id, kNull);
        }
      }
      const llvm::ArrayRef<Pointer> top = values_[get(entry_.stackPointer)];
      state_.frame.finishCall(top.size() == 1 && top[0].is(Kind::Frame) ? top[0].offset
                                                                        : kWholeFrame.offset);
    }
    if (call.landing.pad != 0) {
      const Value top = get(entry_.stackPointer);
      set(entry_.stackPointer, values_.shift(top, call.landing.poppedBytes));
      goTo(call.landing.pad, state_);
      set(entry_.stackPointer, top);
    }
    for (const auto& [target, result] : llvm::zip(targets, outcome.results)) {
      if (target != kNoRegister) {
        state_.registers[target] = values_.either(get(target), result);
      }
    }
    return outcome.returns || !hasFrame();
  }

  /// `stackOffset` is how far above the stack pointer the callee's part of the stack starts.
  Outcome enter(Value targets, const Call& call, std::int32_t stackOffset) {
    memory_.lose(state_.frame.exposed());
    // The callee's stores would count as recent.
    const Value stack = values_.shift(get(entry_.stackPointer), stackOffset + convention_.homeSize);
    const Value stackWords = hasFrame() ? outgoingArguments(stack) : outgoingArguments(call);
    const std::vector<Register>& ids = hasFrame() ? convention_.argumentRegisters : call.arguments;
    const auto argument = [&](unsigned word) {
      if (word == kStackWords) {
        return stackWords;
      }
      return word < ids.size()
                 ? get(ids[word])
                 : memory_.load(values_.shift(stack, (word - ids.size()) * kWordSize));
    };
    const auto firstAllocation = [&] {
      constexpr size_t kMostSites = Node::kAnyField / Summary::kAllocations;
      return sites_.try_emplace(call.site, std::min(sites_.size(), kMostSites)).first->second *
             Summary::kAllocations;
    };
    Outcome outcome;
    const auto include = [&](const Summary& summary) {
      steps_ += 1 + summary.stores.size();
      const auto [first, second] = apply(summary, {values_, memory_, argument, firstAllocation});
      outcome.results = {values_.either(outcome.results[0], first),
                         values_.either(outcome.results[1], second)};
      outcome.changedRegisters |= summary.changedRegisters;
      outcome.returns |= summary.returns;
      summary_.isFromMachineCode |= summary.isFromMachineCode;
    };
    if (call.virtualOffset && around_.summaryOfOverriders) {
      include(around_.summaryOfOverriders(*call.virtualOffset));
    } else {
      forEachCallee(targets, ids, include);
    }
    return outcome;
  }

  void forEachCallee(Value targets, llvm::ArrayRef<Register> arguments,
                     llvm::function_ref<void(const Summary&)> visit) {
    ConstantArguments constants;
    for (const auto& [constant, id] : llvm::zip(constants, arguments)) {
      constant = state_.numbers.constantIn(id);
    }
    bool isUnknown = targets == kNull;
    for (const Pointer target : values_[targets]) {
      if (!target.is(Kind::Image)) {
        isUnknown = true;
        continue;
      }
      const Summary& summary = around_.summaryOfFunction(target, constants);
      for (const auto& [word, id] : llvm::enumerate(arguments.take_front(kConstantWords))) {
        if (summary.testedWords.test(word)) {
          noteTest(id);
        }
      }
      visit(summary);
    }
    if (isUnknown) {
      visit(around_.summaryOfFunction(kUnknown, {}));
    }
  }

  Value outgoingArguments(Value stack) {
    Value all = kNull;
    for (const Pointer first : values_[stack]) {
      hasGivenUp_ |= !first.is(Kind::Frame) && first != kUnknown;
      all = values_.either(all,
                           first.is(Kind::Frame) ? state_.frame.outgoingArguments(first) : kNull);
    }
    return all;
  }

  Value outgoingArguments(const Call& call) {
    Value all = kNull;
    for (size_t word = convention_.argumentRegisters.size(); word < call.arguments.size(); ++word) {
      all = values_.either(all, get(call.arguments[word]));
    }
    return all;
  }

  Location function_;
  const Surroundings& around_;
  const Convention& convention_;
  const Image& image_;
  Entry entry_;
  Values values_;
  Value number_ = values_.of(kNumber);
  Memory memory_;
  State state_;
  std::map<Address, Visited> blocks_;
  std::set<Address> pending_;  // less the function's address
  std::map<Address, std::uint16_t> sites_;
  std::array<Value, 2> results_{};
  Summary summary_;  // all but what is done to memory
  size_t steps_ = 0;
  bool hasGivenUp_ = false;
};

}  // namespace

WalkResult walk(Location function, const ConstantArguments& constants,
                const Surroundings& surroundings) {
  return Walk(function, surroundings).run(constants);
}

}  // namespace cxxtract::reader
