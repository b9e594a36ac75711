#include "reader/ir/ir_image.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Endian.h>

#include "reader/ir/function_lifter.h"

namespace cxxtract::reader {
namespace {

using llvm::dyn_cast;

// Larger data is left at an unknown address. Vtables and RTTI are far smaller.
constexpr std::uint64_t kLargestVariable = 1 << 14;

class IrLifter : public Lifter {
 public:
  Entry entryOf(Address function) override {
    const auto found = functions.find(function);
    return found == functions.end() ? Entry() : found->second.entry;
  }

  Block blockAt(Address address) override {
    const auto found = functions.find(address);
    return found == functions.end() ? Block{{{Operation::Code::GiveUp}}} : found->second.block;
  }

  std::vector<Address> casesOf(Address /*table*/, Address /*jump*/) override { return {}; }

  std::map<Address, LiftedFunction> functions;
};

class Layout {
 public:
  Layout(const llvm::Module& module, Image& image)
      : layout_(module.getDataLayout()), image_(image) {
    for (const llvm::GlobalObject& global : module.global_objects()) {
      if (!global.isDeclaration() && !global.isInterposable()) {
        place(global);
      }
    }
    for (const llvm::GlobalValue& global : module.global_values()) {
      const auto* alias = dyn_cast<llvm::GlobalAlias>(&global);
      const Address address = definitionOf(alias == nullptr ? global : *alias->getAliasee());
      if (address != kUnknownAddress && !global.hasLocalLinkage() && !global.isInterposable()) {
        image_.exports[global.getName()] = {address, !global.hasExternalLinkage()};
      }
    }
    for (const llvm::GlobalVariable& variable : module.globals()) {
      if (const Address address = definitionOf(variable); address != kUnknownAddress) {
        Segment& segment = image_.segments[address];
        const llvm::MutableArrayRef<std::uint8_t> bytes = image_.allocate(segment.size);
        segment.bytes = bytes;
        write(*variable.getInitializer(), address, bytes);
      }
    }
  }

  [[nodiscard]] Address definitionOf(const llvm::Constant& global) const {
    return addresses_.lookup(&global);
  }

  std::optional<Address> addressOf(const llvm::Constant& constant) {
    if (!constant.getType()->isPointerTy()) {
      return std::nullopt;
    }
    llvm::APInt offset(64, 0);
    const auto* global = dyn_cast<llvm::GlobalValue>(
        constant.stripAndAccumulateConstantOffsets(layout_, offset, true));
    if (global == nullptr) {
      return std::nullopt;
    }
    // By name where it has one, as it may be one of the standard library's.
    const bool isByName = !global->hasLocalLinkage() &&
                          (llvm::isa<llvm::Function>(global) || !addresses_.contains(global));
    const Address start = isByName ? image_.import(global->getName()) : definitionOf(*global);
    return start == kUnknownAddress || offset.uge(isByName ? kImportSize : kLargestVariable)
               ? kUnknownAddress
               : start + offset.getZExtValue();
  }

 private:
  void place(const llvm::GlobalObject& global) {
    const auto* variable = dyn_cast<llvm::GlobalVariable>(&global);
    const std::uint64_t size =
        variable == nullptr ? 0
                            : layout_.getTypeAllocSize(variable->getValueType()).getFixedValue();
    if (size > kLargestVariable || next_ > kFirstImport - (2 * kLargestVariable) ||
        global.isThreadLocal() || llvm::isa<llvm::GlobalIFunc>(global)) {
      return;
    }
    addresses_[&global] = next_;
    if (variable != nullptr) {
      image_.segments[next_] = {.size = static_cast<Address>(size),
                                .isConstant = variable->isConstant(),
                                .hasNoPointers = variable->isConstant() &&
                                                 !variable->getInitializer()->needsRelocation()};
    }
    next_ += llvm::alignTo(size + 1, 2 * kWordSize);
  }

  /// Writes the pointers, and the numbers and text that RTTI needs.
  void write(const llvm::Constant& value, Address address,
             llvm::MutableArrayRef<std::uint8_t> bytes) {
    const auto* cast = dyn_cast<llvm::ConstantExpr>(&value);
    const auto* number = dyn_cast<llvm::ConstantInt>(
        cast != nullptr && cast->getOpcode() == llvm::Instruction::IntToPtr ? cast->getOperand(0)
                                                                            : &value);
    if (number != nullptr) {
      if (number->getBitWidth() % 8 == 0 && number->getBitWidth() / 8 <= bytes.size()) {
        llvm::StoreIntToMemory(number->getValue(), bytes.data(), number->getBitWidth() / 8);
      }
    } else if (const auto* data = dyn_cast<llvm::ConstantDataSequential>(&value)) {
      llvm::copy(data->getRawDataValues(), bytes.begin());
    } else if (llvm::isa<llvm::ConstantAggregate>(value)) {
      auto* record = dyn_cast<llvm::StructType>(value.getType());
      for (const llvm::Use& part : value.operands()) {
        const std::uint64_t offset =
            record != nullptr
                ? layout_.getStructLayout(record)->getElementOffset(part.getOperandNo())
                : layout_.getTypeAllocSize(part->getType()) * part.getOperandNo();
        if (offset < bytes.size()) {
          write(*llvm::cast<llvm::Constant>(part), address + offset, bytes.drop_front(offset));
        }
      }
    } else if (!llvm::isa<llvm::ConstantData>(value)) {
      image_.pointers[address] = addressOf(value).value_or(kUnknownAddress);
    }
  }

  const llvm::DataLayout& layout_;
  Image& image_;
  llvm::DenseMap<const llvm::Constant*, Address> addresses_;
  Address next_ = 2 * kWordSize;
};

}  // namespace

std::unique_ptr<Image> loadIr(const llvm::Module& module, const Convention& convention) {
  auto image = std::make_unique<Image>();
  image->isShared = true;
  Layout layout(module, *image);
  auto lifter = std::make_unique<IrLifter>();
  for (const llvm::Function& function : module) {
    if (const Address address = layout.definitionOf(function); address != kUnknownAddress) {
      lifter->functions[address] = liftFunction(
          function, address,
          [&](const llvm::Constant& constant) { return layout.addressOf(constant); }, convention);
    }
  }
  image->lifter = std::move(lifter);
  return image;
}

}  // namespace cxxtract::reader
