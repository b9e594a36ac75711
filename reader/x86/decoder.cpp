#include "reader/x86/decoder.h"

#include "reader/machine/disassembler.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

constexpr std::pair<Form, const char*> kForms[] = {
    {Form::Unsupported,
     "MMX_.*|KMOVQ.*|.*(GATHER|SCATTER).*|SYS.*|FAR.*|LRET.*|IRET.*|RETI.*|RET(16|32)|ENTER|"
     "(CALL|JMP)(16|32).*|(PUSH|POP)(16|32|2|F|P|A).*|F?X(SAVE|RSTOR).*|XBEGIN.*|.*_(ND|NF|EVEX)|"
     "(LODS|SCAS|CMPS)Q|MOV64(ao|o).*"},
    {Form::Nothing, "NOOP.*|ENDBR.*|.*_PREFIX|BT(16|32|64).*|PREFETCH.*|VZEROUPPER"},
    {Form::Stop, "TRAP|UD1.*|INT3|HLT"},
    {Form::Return, "RET64"},
    {Form::Call, "CALL64.*"},
    {Form::Jump, "JMP(_|64[rm]).*"},
    {Form::Branch, "JCC_.*|J[ER]CXZ|LOOP.*"},
    {Form::Move, "MOV64(r[rmi]|m[ri]).*|MOVNTI_64mr"},
    {Form::ConditionalMove, "CMOV64r[rm]"},
    {Form::LoadAddress, "LEA64r"},
    {Form::Push, "PUSH64.*"},
    {Form::Pop, "POP64.*"},
    {Form::Leave, "LEAVE64"},
    {Form::Add, "ADD64.*"},
    {Form::Subtract, "SUB64.*"},
    {Form::Increment, "(INC|DEC)64.*"},
    {Form::Mask, "(AND|OR|ADC|SBB)64.*"},
    {Form::Compare, "CMP64.*"},
    {Form::Exchange, "(XCHG|XADD)64r[rm]"},
    {Form::CompareExchange, "CMPXCHG64r[rm]"},
    {Form::NarrowMove, "MOV32r[ri].*|MOV[SZ]X(32|64)rr.*"},
    {Form::Test, "TEST.*"},
    {Form::NarrowMask, "(AND|OR)8(ri.*|i8)"},
    {Form::NarrowCompare, "CMP(8|16|32).*"},
    {Form::LoadOffset, "MOVSX64rm32"},
    {Form::CopyString, "MOVS[BWLQ]"},
    {Form::FillString, "STOS[BWLQ]"},
    {Form::ExclusiveOr, "XOR(32|64)rr.*|V?(PXOR|XORP[SD]).*rr"},
    {Form::MoveVector,
     "V?(MOV([AU]P[SD]|DQ[AU](8|16|32|64)?|NT(DQA?|P[SD]))|LDDQU)(Y|Z|Z128|Z256)?(rr|rm|mr)(_REV)"
     "?"},
    {Form::MoveLow,
     "V?MOV((64toPQI|QI2PQI|PQIto64|PQI2QI|ZPQILo2PQI|64toSD|SDto64)Z?(rr|rm|mr)|SDZ?(rm|mr)|"
     "LP[SD](Z128)?mr)"},
    {Form::StoreHigh, "V?MOVHP[SD](Z128)?mr"},
    {Form::JoinLows, "V?(MOVHP[SD]|MOVLHPSZ?|PUNPCKLQDQ|UNPCKLPD)(Z128)?r[rm]"},
    {Form::InsertWord, "V?PINSRQZ?r[rm]i?"},
    {Form::Arithmetic,
     "V?(CVT|U?COMIS|PCMP|PMOVMSK|MOVMSK|MOVSS|MOVDI2|MOVPDI2DI|PMUL|PMADD|PMOV[SZ]X|PACK).*|"
     "V?(ADD|SUB|MUL|DIV|SQRT|MIN|MAX|CMP|ROUND|FN?M(ADD|SUB)[0-9]*)[SP][SD].*|"
     "(I?MUL|I?DIV|MOV[SZ]X|SET|POPCNT|[LT]ZCNT|BS[FR]|CRC32|NEG|LEA64_32).*|CQO|CDQE|CPUID|RDTSC.*"
     "|"
     "[A-UW-Z][A-Z]*(8|16|32)([a-z].*)?"},
};

enum class Duration : std::uint8_t { Long, Short, LongWithSideEffects };

constexpr std::pair<Duration, const char*> kDurations[] = {
    {Duration::Long, "(MOVS|STOS|LODS|SCAS|CMPS|INS|OUTS)[BWLQ]|INT[O3]?|CPUID"},
    {Duration::Short, "NOOP.*|ENDBR.*|LOCK_PREFIX|VZEROUPPER|PREFETCH.*|I?DIV(8|16|32|64).*"},
};

// A memory operand is five of LLVM's: base, scale, index, displacement and segment.
constexpr unsigned kMemoryParts = 5;

class Decoder {
 public:
  Decoder() { sortRegisters(); }

  std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
    const std::optional<Disassembler::Decoded> decoded = disassembler_.decode(bytes, address);
    if (!decoded) {
      return std::nullopt;
    }
    const llvm::MCInst& raw = decoded->raw;
    const llvm::MCInstrDesc& description = opcodes_.get(raw.getOpcode());
    Instruction instruction{.form = forms_.of(raw.getOpcode()),
                            .address = address,
                            .next = decoded->next,
                            .changesFlags = description.hasImplicitDefOfPhysReg(flags_),
                            .loads = description.mayLoad(),
                            .stores = description.mayStore()};
    const Duration duration = durations_.of(raw.getOpcode());
    instruction.mayTakeLong = duration == Duration::Long || (duration != Duration::Short &&
                                                             description.hasUnmodeledSideEffects());
    if (instruction.form == Form::Shuffle &&
        (description.isBranch() || description.isCall() || description.isReturn())) {
      instruction.form = Form::Unsupported;
    }
    addHidden(description.implicit_uses(), instruction.hiddenInputs);
    addHidden(description.implicit_defs(), instruction.hiddenOutputs);
    if (instruction.form != Form::CopyString && instruction.form != Form::FillString) {
      addOperands(raw, description, instruction);
    }
    return instruction;
  }

 private:
  void sortRegisters() {
    registers_.resize(registerInfo_.getNumRegs());
    for (const llvm::MCRegisterClass& group : registerInfo_.regclasses()) {
      const llvm::StringRef name = registerInfo_.getRegClassName(&group);
      for (const llvm::MCPhysReg id : group) {
        const Register number = registerInfo_.getEncodingValue(id);
        if (name == "VR128X" || name == "VR256X" || name == "VR512") {
          registers_[id] = {Operand::Kind::Vector, kFirstVector + (number * kLanes),
                            group.getSizeInBits() / 8};
        } else if (name == "GR64" && llvm::StringRef(registerInfo_.getName(id)) == "RIP") {
          instructionPointer_ = id;
        } else if (name == "CCR") {
          flags_ = id;
        } else if (name == "GR64") {
          for (const llvm::MCPhysReg part : registerInfo_.subregs_inclusive(id)) {
            const bool isHigh = llvm::StringRef(registerInfo_.getName(part)).ends_with("H");
            registers_[part] = {Operand::Kind::General, number, part == id ? 8U : isHigh ? 1U : 4U};
          }
        }
      }
    }
  }

  void addHidden(llvm::ArrayRef<llvm::MCPhysReg> ids, llvm::SmallVectorImpl<Operand>& operands) {
    for (const llvm::MCPhysReg id : ids) {
      if (!registers_[id].is(Operand::Kind::Other)) {
        operands.push_back(registers_[id]);
      }
    }
  }

  /// Null for anything but a general register.
  [[nodiscard]] const Operand* generalOf(const llvm::MCOperand& raw) const {
    const Operand* operand = raw.isReg() ? &registers_[raw.getReg().id()] : nullptr;
    return operand != nullptr && operand->is(Operand::Kind::General) ? operand : nullptr;
  }

  [[nodiscard]] std::optional<Operand> memoryAt(const llvm::MCInst& raw, unsigned at,
                                                Address next) const {
    if (at + kMemoryParts > raw.getNumOperands() || !raw.getOperand(at).isReg() ||
        !raw.getOperand(at + 1).isImm() || !raw.getOperand(at + 3).isImm() ||
        !raw.getOperand(at + 4).isReg()) {
      return std::nullopt;
    }
    const Operand* base = generalOf(raw.getOperand(at));
    const Operand* index = generalOf(raw.getOperand(at + 2));
    const bool isInImage = raw.getOperand(at).getReg() == instructionPointer_;
    const llvm::StringRef segment = registerInfo_.getName(raw.getOperand(at + 4).getReg());
    return Operand{.kind = Operand::Kind::Memory,
                   .base = base == nullptr ? kNoRegister : base->base,
                   .number = raw.getOperand(at + 3).getImm() + (isInImage ? next : 0),
                   .index = index == nullptr ? kNoRegister : index->base,
                   .scale = static_cast<unsigned>(raw.getOperand(at + 1).getImm()),
                   .isInImage = isInImage,
                   .isOfThread = segment == "FS" || segment == "GS"};
  }

  void addOperands(const llvm::MCInst& raw, const llvm::MCInstrDesc& description,
                   Instruction& instruction) const {
    const unsigned count = std::min<unsigned>(raw.getNumOperands(), description.getNumOperands());
    const bool isLea = opcodes_.getName(raw.getOpcode()).starts_with("LEA") && count > 1;
    for (unsigned at = 0; at < count; ++at) {
      const llvm::MCOperand& part = raw.getOperand(at);
      const unsigned type = description.operands()[at].OperandType;
      std::optional<Operand> operand = Operand();
      if (description.getOperandConstraint(at, llvm::MCOI::TIED_TO) >= 0) {
        instruction.readsFirstOutput = true;
        continue;
      }
      if (type == llvm::MCOI::OPERAND_MEMORY || (isLea && at == 1)) {
        operand = memoryAt(raw, at, instruction.next);
        at += kMemoryParts - 1;
      } else if (part.isReg()) {
        operand = registers_[part.getReg().id()];
        instruction.outputCount += at < description.getNumDefs() ? 1 : 0;
      } else if (part.isImm()) {
        operand->kind = Operand::Kind::Immediate;
        operand->number = part.getImm();
        operand->number += type == llvm::MCOI::OPERAND_PCREL ? instruction.next : 0;
      }
      if (!operand || isExtended(*operand)) {
        instruction.form = Form::Unsupported;
        return;
      }
      instruction.operands.push_back(*operand);
    }
    // The short forms of arithmetic with a constant imply the accumulator.
    if (count == 1 && instruction.operands[0].is(Operand::Kind::Immediate) &&
        instruction.hiddenInputs.size() == 1 && instruction.hiddenInputs[0].base == kRax) {
      instruction.operands.insert(instruction.operands.begin(), instruction.hiddenInputs[0]);
    }
  }

  /// Whether it uses one of the further general registers of APX.
  static bool isExtended(const Operand& operand) {
    const auto isHigh = [](Register id) { return id != kNoRegister && id >= kFirstVector; };
    return !operand.is(Operand::Kind::Vector) && (isHigh(operand.base) || isHigh(operand.index));
  }

  Disassembler disassembler_{"x86_64-unknown-linux-gnu", ""};
  const llvm::MCRegisterInfo& registerInfo_ = disassembler_.registers();
  const llvm::MCInstrInfo& opcodes_ = disassembler_.opcodes();
  FormTable<Form> forms_{opcodes_, kForms, Form::Shuffle};
  FormTable<Duration> durations_{opcodes_, kDurations, Duration::LongWithSideEffects};
  std::vector<Operand> registers_;  // by LLVM's number
  llvm::MCRegister instructionPointer_;
  llvm::MCRegister flags_;
};

}  // namespace

std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
  static Decoder decoder;
  return decoder.decode(bytes, address);
}

}  // namespace cxxtract::reader::x86
