#include "stubgen/ir/pointer_flow.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "stubgen/ir/callees.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;
using llvm::isa;

Places only(unsigned place) {
  Places places;
  places.set(place);
  return places;
}

bool canHoldPointer(const llvm::Type& type) {
  return type.isPtrOrPtrVectorTy() || type.isAggregateType() ||
         (type.isIntOrIntVectorTy() && type.getScalarSizeInBits() >= 64);
}

class Flow {
 public:
  Flow(const llvm::Function& function, SummaryLookup lookup)
      : lookup_(lookup), firstLocal_(place::of(function.arg_size())), contents_(firstLocal_) {
    do {
      changed_ = false;
      for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        const Places result = visit(instruction);
        if (canHoldPointer(*instruction.getType())) {
          changed_ |= values_[&instruction] |= result;
        }
      }
    } while (changed_);
  }

  /// Locals that nothing lasting points to are left out, and the others become one place.
  [[nodiscard]] FlowSummary summary() const {
    FlowSummary summary(firstLocal_);
    for (unsigned holder = 0; holder < firstLocal_; ++holder) {
      // What unseen code was given is spelt out, so that it does not taint other allocations.
      const Places direct = holder == place::kUnseen ? Places() : contents_[holder];
      for (const unsigned held : withLocalContents(contents_[holder])) {
        if (held >= firstLocal_) {
          addLocal(summary, holder, held);
        } else if (holder == place::kUnseen || direct.test(held)) {
          summary[holder].set(held);
        }
      }
    }
    return summary;
  }

 private:
  void addLocal(FlowSummary& summary, unsigned holder, unsigned local) const {
    if (holder == place::kUnseen) {
      return;
    }
    summary[holder].set(place::kNew);
    for (const unsigned held : contents_[local]) {
      summary[place::kNew].set(held < firstLocal_ ? held : place::kNew);
    }
  }

  [[nodiscard]] Places withLocalContents(Places places) const {
    for (bool grew = true; grew;) {
      Places more;
      for (const unsigned place : places) {
        if (place >= firstLocal_) {
          more |= contents_[place];
        }
      }
      grew = places |= more;
    }
    return places;
  }

  [[nodiscard]] Places placesOf(const llvm::Value* value) const {
    if (!canHoldPointer(*value->getType())) {
      return {};
    }
    if (const auto* argument = dyn_cast<llvm::Argument>(value)) {
      return only(place::of(argument->getArgNo()));
    }
    if (isa<llvm::GlobalValue, llvm::ConstantExpr>(value)) {
      return only(place::kElsewhere);
    }
    return values_.lookup(value);
  }

  [[nodiscard]] Places load(const Places& addresses) const {
    Places loaded;
    for (const unsigned address : addresses) {
      if (address >= firstLocal_) {
        loaded |= contents_[address];
      } else {
        loaded.set(address < place::kFirstArgument ? place::kElsewhere
                                                   : place::behind(place::argumentOf(address)));
      }
    }
    return loaded;
  }

  [[nodiscard]] Places loadDeeply(const Places& addresses) const {
    Places reached = withLocalContents(load(addresses));
    reached |= load(reached);
    return reached;
  }

  void store(const Places& addresses, const Places& stored) {
    for (const unsigned address : addresses) {
      changed_ |= contents_[address] |= stored;
    }
  }

  Places localOf(const llvm::Instruction& site) {
    const auto [entry, isNew] = locals_.try_emplace(&site, contents_.size());
    if (isNew) {
      contents_.emplace_back();
    }
    return only(entry->second);
  }

  [[nodiscard]] Places placesOfAll(llvm::iterator_range<const llvm::Use*> operands) const {
    Places places;
    for (const llvm::Use& operand : operands) {
      places |= placesOf(operand);
    }
    return places;
  }

  Places visit(const llvm::Instruction& instruction) {
    const auto operand = [&](unsigned at) { return placesOf(instruction.getOperand(at)); };
    switch (instruction.getOpcode()) {
      case llvm::Instruction::Alloca:
        return localOf(instruction);
      case llvm::Instruction::Load:
        return load(operand(0));
      case llvm::Instruction::Store:
        store(operand(1), operand(0));
        return {};
      case llvm::Instruction::AtomicRMW:
      case llvm::Instruction::AtomicCmpXchg:
        store(operand(0), operand(instruction.getNumOperands() - 1));
        return load(operand(0));
      case llvm::Instruction::Ret:
        store(only(place::kResult), placesOfAll(instruction.operands()));
        return {};
      case llvm::Instruction::Call:
      case llvm::Instruction::Invoke:
      case llvm::Instruction::CallBr:
        return visitCall(llvm::cast<llvm::CallBase>(instruction));
      case llvm::Instruction::GetElementPtr:
        return operand(0);
      case llvm::Instruction::Sub:  // the distance between two pointers is no pointer
        return isa<llvm::PtrToIntInst>(instruction.getOperand(1)) ? Places() : operand(0);
      case llvm::Instruction::Mul:
      case llvm::Instruction::UDiv:
      case llvm::Instruction::SDiv:
      case llvm::Instruction::URem:
      case llvm::Instruction::SRem:
        return {};
      default:
        return placesOfAll(instruction.operands());
    }
  }

  Places visitCall(const llvm::CallBase& call) {
    if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&call)) {
      store(placesOf(copy->getRawDest()), load(placesOf(copy->getRawSource())));
      return {};
    }
    if (isa<llvm::IntrinsicInst>(call) &&
        (!call.mayWriteToMemory() || call.getType()->isVoidTy())) {
      return placesOfAll(call.args());
    }
    const llvm::Function* visible = visibleCalleeOf(call);
    if (visible != nullptr && visible->arg_size() == call.arg_size() && !visible->isVarArg()) {
      if (const FlowSummary* summary = lookup_(*visible)) {
        return apply(*summary, call);
      }
    }
    const llvm::Function* callee = calleeOf(call);
    return visitUnseenCall(call, callee == nullptr ? "" : callee->getName());
  }

  Places visitUnseenCall(const llvm::CallBase& call, llvm::StringRef name) {
    Places given = placesOfAll(call.args());
    const auto argument = [&](unsigned at) { return placesOf(call.getArgOperand(at)); };
    // The standard maps and lists link a new node in with these.
    if (name.starts_with("_ZSt29_Rb_tree_insert_and_rebalance")) {
      store(argument(3), argument(1));
      return {};
    }
    if (name.starts_with("_ZNSt8__detail15_List_node_base7_M_hook")) {
      store(argument(1), argument(0));
      return {};
    }
    if (keepsNothing(name)) {
      return call.returnDoesNotAlias() || call.arg_empty() ? localOf(call) : argument(0);
    }
    if (call.onlyReadsMemory() || isPureComputation(name)) {
      given |= loadDeeply(given);
      return call.getType()->isIntegerTy() ? Places() : given;
    }
    for (unsigned at = 0; at < call.arg_size(); ++at) {
      store(only(place::kUnseen), call.doesNotCapture(at) ? load(argument(at)) : argument(at));
    }
    store(given, only(place::kElsewhere));
    return call.returnDoesNotAlias() && given.empty() ? localOf(call) : only(place::kElsewhere);
  }

  Places apply(const FlowSummary& summary, const llvm::CallBase& call) {
    const auto here = [&](unsigned place) {
      if (place < place::kFirstArgument) {
        return place == place::kNew ? localOf(call) : only(place);
      }
      const unsigned at = place::argumentOf(place);
      const Places argument = placesOf(call.getArgOperand(at));
      return place == place::of(at) ? argument : loadDeeply(argument);
    };
    Places result;
    for (unsigned holder = 0; holder < summary.size(); ++holder) {
      Places held;
      for (const unsigned place : summary[holder]) {
        held |= here(place);
      }
      if (holder == place::kResult) {
        result = held;
      } else if (!held.empty()) {
        store(here(holder), held);
      }
    }
    return result;
  }

  SummaryLookup lookup_;
  unsigned firstLocal_;
  std::vector<Places> contents_;
  llvm::DenseMap<const llvm::Value*, Places> values_;
  llvm::DenseMap<const llvm::Instruction*, unsigned> locals_;
  bool changed_ = false;
};

}  // namespace

FlowSummary summariseFlow(const llvm::Function& function, SummaryLookup lookup) {
  return Flow(function, lookup).summary();
}

}  // namespace cxxtract
