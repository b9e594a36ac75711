#include "reader/ir/function_lifter.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace cxxtract::reader {
namespace {

using Code = Operation::Code;
using llvm::dyn_cast;
using llvm::isa;

// A longer copy is not followed word by word.
constexpr std::uint64_t kLongestCopy = 32 * kWordSize;

bool canHoldPointer(const llvm::Type& type) {
  return type.isPtrOrPtrVectorTy() || type.isAggregateType() ||
         (type.isIntOrIntVectorTy() && type.getScalarSizeInBits() >= 64);
}

class FunctionLifter {
 public:
  FunctionLifter(const llvm::Function& function, AddressOfConstant addressOf,
                 const Convention& convention)
      : function_(function),
        layout_(function.getDataLayout()),
        addressOf_(addressOf),
        convention_(convention) {}

  LiftedFunction lift(Address address) {
    emit(Code::Number, number_);
    receiveArguments();
    for (const llvm::BasicBlock* block :
         llvm::ReversePostOrderTraversal<const llvm::Function*>(&function_)) {
      for (const llvm::Instruction& instruction : *block) {
        lift(instruction);
      }
    }
    emit(Code::Branch, kNoRegister, kNoRegister, kNoRegister, address);
    return std::move(lifted_);
  }

 private:
  Register temporary() { return lifted_.entry.registerCount++; }

  Register emit(Code code, Register target, Register first = kNoRegister,
                Register second = kNoRegister, std::int64_t number = 0) {
    lifted_.block.operations.push_back(
        {code, target, first, second, static_cast<std::int32_t>(number)});
    return target;
  }

  /// All the fields of an aggregate, and all the lanes of a vector, share one.
  Register registerOf(const llvm::Value* value) {
    if (isa<llvm::ConstantData>(value) || !canHoldPointer(*value->getType())) {
      const auto* constant = dyn_cast<llvm::Constant>(value);
      return isa<llvm::UndefValue>(value) || (constant != nullptr && constant->isNullValue())
                 ? kNoRegister
                 : number_;
    }
    if (const auto known = registers_.find(value); known != registers_.end()) {
      return known->second;
    }
    const Register id = registers_[value] = temporary();
    if (const auto* constant = dyn_cast<llvm::Constant>(value)) {
      const std::optional<Address> address = addressOf_(*constant);
      emit(address ? Code::AddressOf : Code::Global, id, kNoRegister, kNoRegister,
           address.value_or(0));
    }
    return id;
  }

  [[nodiscard]] std::uint64_t sizeOf(llvm::Type* type) const {
    return layout_.getTypeStoreSize(type).getKnownMinValue();
  }

  [[nodiscard]] Passing passingOf(llvm::Type* type, llvm::AttributeSet attributes) const {
    if (llvm::Type* copied = attributes.getByValType()) {
      return {Passing::Kind::Memory, static_cast<unsigned>(sizeOf(copied)),
              static_cast<unsigned>(attributes.getAlignment().valueOrOne().value())};
    }
    if (attributes.hasAttribute(llvm::Attribute::StructRet) && convention_.resultAddressWord) {
      return {Passing::Kind::ResultAddress};
    }
    const auto size = static_cast<unsigned>(sizeOf(type));
    const auto alignment = static_cast<unsigned>(layout_.getABITypeAlign(type).value());
    if (type->isX86_FP80Ty()) {
      return {Passing::Kind::Memory, size, alignment};
    }
    const llvm::Type* element = type->isArrayTy() ? type->getArrayElementType() : type;
    if (!element->isFloatingPointTy() && !element->isVectorTy()) {
      return {Passing::Kind::Integer, size, alignment};
    }
    return {Passing::Kind::Float, size, alignment,
            type->isArrayTy() ? static_cast<unsigned>(type->getArrayNumElements()) : 1};
  }

  /// Calls `visit` with each argument, each offset in it, and the register for that word.
  template <class Visit>
  void forEachWord(llvm::ArrayRef<Passing> passings, std::vector<Register>& words, Visit visit) {
    for (const auto& [at, first] : llvm::enumerate(convention_.place(passings))) {
      for (unsigned offset = 0; first && offset < passings[at].size; offset += kWordSize) {
        const unsigned word = *first + (offset / kWordSize);
        words.resize(std::max<size_t>(words.size(), word + 1), kNoRegister);
        visit(at, offset, words[word]);
      }
    }
  }

  void receiveArguments() {
    std::vector<Passing> passings;
    for (const llvm::Argument& argument : function_.args()) {
      passings.push_back(passingOf(argument.getType(), argument.getAttributes()));
      if (argument.hasByValAttr()) {
        local(registerOf(&argument));
      }
    }
    forEachWord(passings, lifted_.entry.arguments, [&](size_t at, unsigned offset, Register& word) {
      const llvm::Argument* argument = function_.getArg(at);
      word = temporary();
      if (argument->hasByValAttr()) {
        emit(Code::MayStore, kNoRegister, registerOf(argument), word, offset);
      } else if (canHoldPointer(*argument->getType())) {
        merge(registerOf(argument), word);
      }
    });
  }

  void local(Register target) { emit(Code::Local, target, kNoRegister, kNoRegister, locals_++); }
  void merge(Register target, Register more) { emit(Code::Either, target, target, more); }

  Register load(Register address, std::uint64_t offset) {
    return emit(Code::Load, scratch_, address, kNoRegister, offset);
  }

  void loadInto(const llvm::Instruction& value, const llvm::Value* address) {
    if (canHoldPointer(*value.getType())) {
      for (std::uint64_t at = 0; at + kWordSize <= sizeOf(value.getType()); at += kWordSize) {
        const Register target = registerOf(&value);
        merge(target, load(registerOf(address), at));
      }
    }
  }

  void store(const llvm::Value* address, const llvm::Value* value) {
    if (canHoldPointer(*value->getType())) {
      for (std::uint64_t at = 0; at < sizeOf(value->getType()); at += kWordSize) {
        emit(Code::MayStore, kNoRegister, registerOf(address), registerOf(value), at);
      }
    }
  }

  void lift(const llvm::Instruction& instruction) {
    const auto operand = [&](unsigned at) { return instruction.getOperand(at); };
    if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
      liftCall(*call);
    } else if (isa<llvm::StoreInst>(instruction)) {
      store(operand(1), operand(0));
    } else if (isa<llvm::LoadInst>(instruction)) {
      loadInto(instruction, operand(0));
    } else if (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
      store(operand(0), operand(instruction.getNumOperands() - 1));
      loadInto(instruction, operand(0));
    } else if (isa<llvm::ReturnInst>(instruction)) {
      const bool isVoid = instruction.getNumOperands() == 0;
      const Register result = isVoid ? kNoRegister : registerOf(operand(0));
      const bool isWide = !isVoid && sizeOf(operand(0)->getType()) > kWordSize;
      emit(Code::Return, kNoRegister, result, isWide ? result : kNoRegister);
    } else if (isa<llvm::ICmpInst>(instruction)) {
      const Register first = registerOf(operand(0));
      emit(Code::Compare, kNoRegister, first, registerOf(operand(1)));
    } else if (canHoldPointer(*instruction.getType())) {
      compute(instruction, registerOf(&instruction));
    }
  }

  void compute(const llvm::Instruction& instruction, Register target) {
    const auto combine = [&](Code code) {
      const Register first = registerOf(instruction.getOperand(0));
      emit(code, target, first, registerOf(instruction.getOperand(1)));
    };
    switch (instruction.getOpcode()) {
      case llvm::Instruction::Alloca:
        return local(target);
      case llvm::Instruction::GetElementPtr:
        return offsetFrom(llvm::cast<llvm::GetElementPtrInst>(instruction), target);
      case llvm::Instruction::Add:
      case llvm::Instruction::And:
      case llvm::Instruction::Or:
        return combine(Code::Add);
      case llvm::Instruction::Sub:
        return combine(Code::Subtract);
      case llvm::Instruction::Xor:
      case llvm::Instruction::Shl:
      case llvm::Instruction::LShr:
      case llvm::Instruction::AShr:
        return combine(Code::Scramble);
      case llvm::Instruction::LandingPad:
      case llvm::Instruction::VAArg:
        emit(Code::Unknown, target);
        return;
      default:
        if (isa<llvm::BinaryOperator>(instruction)) {
          emit(Code::Number, target);
        } else {
          mergeOperands(
              llvm::drop_begin(instruction.operands(), isa<llvm::SelectInst>(instruction)), target);
        }
    }
  }

  template <class Operands>
  void mergeOperands(const Operands& operands, Register target) {
    for (const llvm::Value* operand : operands) {
      merge(target, registerOf(operand));
    }
  }

  void offsetFrom(const llvm::GetElementPtrInst& element, Register target) {
    const Register base = registerOf(element.getPointerOperand());
    llvm::APInt offset(64, 0);
    if (!element.getType()->isVectorTy() && element.accumulateConstantOffset(layout_, offset) &&
        offset.isSignedIntN(32)) {
      emit(Code::Copy, target, base, kNoRegister, offset.getSExtValue());
    } else {
      // An offset from null is how an integer may become a pointer.
      emit(Code::Add, target, base,
           base == kNoRegister ? registerOf(element.getOperand(1)) : kNoRegister);
    }
  }

  void copyMemory(const llvm::AnyMemTransferInst& copy) {
    const Register to = registerOf(copy.getRawDest());
    const Register from = registerOf(copy.getRawSource());
    const auto* length = dyn_cast<llvm::ConstantInt>(copy.getLength());
    if (length == nullptr || length->getZExtValue() > kLongestCopy) {
      emit(Code::CopyMemory, kNoRegister, to, from);
      return;
    }
    for (std::uint64_t at = 0; length->getZExtValue() >= kWordSize && at < length->getZExtValue();
         at += kWordSize) {
      emit(Code::MayStore, kNoRegister, to, load(from, at), at);
    }
  }

  /// Makes the list point at a local that holds all further arguments.
  void startVariadic(Register list) {
    const Register area = temporary();
    local(area);
    emit(Code::MayStore, kNoRegister, emit(Code::Add, scratch_, list), area);
    emit(Code::Add, scratch_, area);
    std::vector<Register>& words = lifted_.entry.arguments;
    words.resize(std::max<size_t>(words.size(), kStackWords + 1), kNoRegister);
    for (unsigned word = 0; word <= kStackWords; ++word) {
      if (word < convention_.argumentRegisters.size() || word == kStackWords) {
        if (words[word] == kNoRegister) {
          words[word] = temporary();
          furtherWords_.push_back(words[word]);
        }
      }
    }
    for (const Register word : furtherWords_) {
      emit(Code::MayStore, kNoRegister, scratch_, word);
    }
  }

  void liftIntrinsic(const llvm::IntrinsicInst& call) {
    if (const auto* copy = dyn_cast<llvm::AnyMemTransferInst>(&call)) {
      copyMemory(*copy);
    } else if (isa<llvm::VAStartInst>(call)) {
      startVariadic(registerOf(call.getArgOperand(0)));
    } else if (isa<llvm::VACopyInst>(call)) {
      const Register to = registerOf(call.getArgOperand(0));
      emit(Code::CopyMemory, kNoRegister, to, registerOf(call.getArgOperand(1)));
    } else if (call.getIntrinsicID() == llvm::Intrinsic::load_relative) {
      emit(Code::Global, registerOf(&call));
    } else if (call.doesNotAccessMemory() || call.isAssumeLikeIntrinsic() ||
               call.onlyAccessesInaccessibleMemory()) {
      if (canHoldPointer(*call.getType())) {
        const Register target = registerOf(&call);
        mergeOperands(call.args(), target);
        emit(Code::Add, target, target, number_);
      }
    } else if (!isa<llvm::AnyMemSetInst>(call) &&
               !llvm::is_contained({llvm::Intrinsic::stacksave, llvm::Intrinsic::stackrestore,
                                    llvm::Intrinsic::prefetch, llvm::Intrinsic::vaend},
                                   call.getIntrinsicID())) {
      callThrough(kNoRegister, call);
    }
  }

  /// Machine code is read as if its arguments were where the platform puts them.
  static bool hasOwnConvention(const llvm::CallBase& call) {
    return !llvm::is_contained(
        {llvm::CallingConv::C, llvm::CallingConv::Fast, llvm::CallingConv::Cold},
        call.getCallingConv());
  }

  /// The offset in the vtable, if the callee is loaded from that of the first argument.
  [[nodiscard]] std::optional<std::int32_t> virtualOffsetOf(const llvm::CallBase& call) const {
    const auto* callee = dyn_cast<llvm::LoadInst>(call.getCalledOperand());
    if (callee == nullptr || function_.arg_empty() || hasOwnConvention(call)) {
      return std::nullopt;
    }
    llvm::APInt offset(64, 0);
    const auto* vtable = dyn_cast<llvm::LoadInst>(
        callee->getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, offset, true));
    return vtable != nullptr && vtable->getPointerOperand() == function_.getArg(0)
               ? std::optional<std::int32_t>(offset.getSExtValue())
               : std::nullopt;
  }

  void liftCall(const llvm::CallBase& call) {
    if (const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&call)) {
      liftIntrinsic(*intrinsic);
    } else {
      const bool isUnreadable = call.isInlineAsm() || hasOwnConvention(call);
      callThrough(isUnreadable ? kNoRegister : registerOf(call.getCalledOperand()), call);
    }
  }

  void callThrough(Register callee, const llvm::CallBase& call) {
    Call details{.site = static_cast<Address>(lifted_.block.calls.size()),
                 .virtualOffset = virtualOffsetOf(call)};
    std::vector<Passing> passings;
    for (const llvm::Use& argument : call.args()) {
      llvm::Type* type = argument->getType();
      passings.push_back(type->isSized() ? passingOf(type, call.getAttributes().getParamAttrs(
                                                               argument.getOperandNo()))
                                         : Passing());
    }
    forEachWord(passings, details.arguments, [&](size_t at, unsigned offset, Register& word) {
      const auto* number = dyn_cast<llvm::ConstantInt>(call.getArgOperand(at));
      word = registerOf(call.getArgOperand(at));
      if (number != nullptr && number->getValue().isIntN(8) && offset == 0) {
        word = emit(Code::Constant, temporary(), kNoRegister, kNoRegister, number->getZExtValue());
      } else if (call.isByValArgument(at)) {
        word = emit(Code::Load, temporary(), word, kNoRegister, offset);
      }
    });
    const Register result = canHoldPointer(*call.getType()) ? registerOf(&call) : kNoRegister;
    const bool isWide = result != kNoRegister && sizeOf(call.getType()) > kWordSize;
    emit(Code::Call, result, callee, isWide ? result : kNoRegister, details.site);
    lifted_.block.calls.push_back(std::move(details));
  }

  const llvm::Function& function_;
  const llvm::DataLayout& layout_;
  AddressOfConstant addressOf_;
  const Convention& convention_;
  LiftedFunction lifted_;
  Register number_ = temporary();
  Register scratch_ = temporary();
  llvm::DenseMap<const llvm::Value*, Register> registers_;
  std::vector<Register> furtherWords_;  // of a variadic function
  std::int32_t locals_ = 0;
};

}  // namespace

LiftedFunction liftFunction(const llvm::Function& function, Address address,
                            AddressOfConstant addressOf, const Convention& convention) {
  return FunctionLifter(function, addressOf, convention).lift(address);
}

}  // namespace cxxtract::reader
