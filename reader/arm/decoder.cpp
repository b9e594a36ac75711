#include "reader/arm/decoder.h"

#include "reader/arm/registers.h"
#include "reader/machine/disassembler.h"

namespace cxxtract::reader::arm {
namespace {

constexpr std::pair<Form, const char*> kForms[] = {
    {Form::Nothing,
     "HINT|NOP|DMB|DSB.*|ISB|SB|CLREX|PRFU?M.*|MSR|(PAC|AUT)[ID]Z?[AB](SP|Z|1716)?|XPAC.*"},
    {Form::Stop, "BRK|UDF|HLT"},
    {Form::Return, "RET(A[AB])?"},
    {Form::Call, "BLR?"},
    {Form::Jump, "BR?"},
    {Form::BranchOnFlags, "BC?cc"},
    {Form::BranchOnZero, "CBN?Z[WX]"},
    {Form::BranchOnBit, "TBN?Z[WX]"},
    {Form::Unsupported, "SVC|HVC|SMC|SYS.*|MOPS.*|CPY.*|SET[GPME].*"},
    {Form::Load,
     "LDU?R(BB|HH|S[BH][WX]|SW|[BHSDQWX])(ui|i|pre|post|ro[WX]|l)|LDN?P(SW|[SDQWX])(i|pre|post)|"
     "LD(AR|APR|A?XR)[BHWX]|LDA?XP[WX]|LDAPUR(S[BH][WX]|SW|[BHX])?i"},
    {Form::Store,
     "STU?R(BB|HH|[BHSDQWX])(ui|i|pre|post|ro[WX])|STN?P[SDQWX](i|pre|post)|STLR[BHWX]|"
     "STLUR[BHWX]i"},
    {Form::WordTransfer, "(LD|ST)[1-4](i64|Rv[12]d)(_POST)?"},
    {Form::NarrowTransfer, "(LD|ST)[1-4](i[0-9]+|Rv[0-9]+[bhs])(_POST)?"},
    {Form::Transfer,
     "(LD|ST)[1-4](One|Two|Three|Four)v[0-9]+[bhsd](_POST)?|STL?X[RP][BHWX]|"
     "(CASP?|SWP|LD(ADD|CLR|EOR|SET|[SU]M(AX|IN)))A?L?[BHWX]"},
    {Form::Page, "ADRP"},
    {Form::LoadAddress, "ADR"},
    {Form::Constant, "MOV[ZN][WX]i"},
    {Form::InsertConstant, "MOVK[WX]i"},
    {Form::Add, "ADDS?[WX]r(i|s|x|x64)"},
    {Form::Subtract, "SUBS?[WX]r(i|s|x|x64)"},
    {Form::And, "(AND|BIC)S?[WX]r[is]"},
    {Form::Or, "ORR[WX]r[is]"},
    {Form::MultiplyAdd, "(MADDX|[SU]MADDL)rrr"},
    {Form::MultiplySubtract, "(MSUBX|[SU]MSUBL)rrr"},
    {Form::Select, "CSELXr|FCSELDrrr"},
    {Form::SelectChanged, "CS(INC|INV|NEG)Xr|(ADC|SBC)S?Xr"},
    {Form::Compare, "CCMPXr"},
    {Form::Extract, "[SU]BFM[WX]ri"},
    {Form::InsertBits, "BFMXri"},
    {Form::ReadSystem, "MRS"},
    {Form::MoveWords, "FMOV(XD|DX|D)r|ORRv(8|16)i8"},
    {Form::Duplicate, "DUP(v2i64(gpr|lane)|i64)|UMOVvi64(_idx0)?|FMOVDXHighr"},
    {Form::InsertWord, "INSvi64(gpr|lane)|FMOVXDHighr"},
    {Form::VectorConstant, "MOVI.*"},
    {Form::Arithmetic,
     "F.*|[SU]CVTF.*|CM(EQ|G[ET]|H[IS]|L[ET]|TST)v.*|MVNI.*|[SU](DIV|MUL|SHLL|MOV).*|MULv.*|CL[SZ]."
     "*|"
     "CNTv.*|CRC32.*|XTNv.*"},
};

class Decoder {
 public:
  Decoder() : parts_(registerInfo_.getNumRegs()) {
    forEachRegister("GPR32all|GPR64all", [&](llvm::MCPhysReg id, unsigned size) {
      const bool isZero = llvm::StringRef(registerInfo_.getName(id)).ends_with("ZR");
      parts_[id] = {{isZero ? kNoRegister : registerInfo_.getEncodingValue(id), size}};
    });
    forEachRegister("FPR(8|16|32|64|128)", [&](llvm::MCPhysReg id, unsigned size) {
      parts_[id] = {{kFirstVector + (registerInfo_.getEncodingValue(id) * kLanes), size, true}};
    });
    forEachRegister("WSeqPairsClass", [&](llvm::MCPhysReg id, unsigned) { addList(id, 4); });
    forEachRegister("XSeqPairsClass|DD+", [&](llvm::MCPhysReg id, unsigned) { addList(id, 8); });
    forEachRegister("QQ+", [&](llvm::MCPhysReg id, unsigned) { addList(id, 16); });
    forEachRegister("CCR", [&](llvm::MCPhysReg id, unsigned) { flags_ = id; });
  }

  std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
    const std::optional<Disassembler::Decoded> decoded = disassembler_.decode(bytes, address);
    if (!decoded) {
      return std::nullopt;
    }
    const unsigned opcode = decoded->raw.getOpcode();
    const llvm::MCInstrDesc& description = opcodes_.get(opcode);
    Instruction instruction{.form = forms_.of(opcode),
                            .name = opcodes_.getName(opcode),
                            .address = address,
                            .changesFlags = description.hasImplicitDefOfPhysReg(flags_),
                            .loads = description.mayLoad(),
                            .stores = description.mayStore()};
    const bool doesMore = instruction.loads || instruction.stores || description.isBranch() ||
                          description.isCall() || description.isReturn();
    if (instruction.form != Form::Nothing &&
        ((instruction.form >= Form::Arithmetic && doesMore) ||
         !addOperands(decoded->raw, description, instruction))) {
      instruction.form = Form::Unsupported;
    }
    findTarget(instruction);
    return instruction;
  }

 private:
  void forEachRegister(const std::string& classes,
                       llvm::function_ref<void(llvm::MCPhysReg, unsigned size)> visit) const {
    const llvm::Regex pattern("^(" + classes + ")$");
    for (const llvm::MCRegisterClass& group : registerInfo_.regclasses()) {
      if (pattern.match(registerInfo_.getRegClassName(&group))) {
        for (const llvm::MCPhysReg id : group) {
          visit(id, group.getSizeInBits() / 8);
        }
      }
    }
  }

  void addList(llvm::MCPhysReg list, unsigned size) {
    for (const llvm::MCPhysReg id : registerInfo_.subregs(list)) {
      if (parts_[id].size() == 1 && parts_[id][0].size == size) {
        parts_[list].push_back(parts_[id][0]);
      }
    }
  }

  [[nodiscard]] bool isBase(const llvm::MCOperandInfo& operand) const {
    return operand.RegClass >= 0 && llvm::StringRef(registerInfo_.getRegClassName(
                                        &registerInfo_.getRegClass(operand.RegClass))) == "GPR64sp";
  }

  /// Gives false if there is a register that is not followed, as those of SVE are not.
  bool addOperands(const llvm::MCInst& raw, const llvm::MCInstrDesc& description,
                   Instruction& instruction) const {
    const unsigned count = std::min<unsigned>(raw.getNumOperands(), description.getNumOperands());
    Place& place = instruction.place;
    for (unsigned at = 0; at < count; ++at) {
      const llvm::MCOperand& part = raw.getOperand(at);
      if (part.isImm()) {
        instruction.numbers.push_back(part.getImm());
        continue;
      }
      if (!part.isReg() || parts_[part.getReg().id()].empty()) {
        return false;
      }
      const bool isOutput = at < description.getNumDefs();
      for (Operand operand : parts_[part.getReg().id()]) {
        operand.isTied = description.getOperandConstraint(at, llvm::MCOI::TIED_TO) >= 0;
        if (instruction.hasPlace() && isBase(description.operands()[at])) {
          place.base = isOutput ? kNoRegister : operand.id;
        } else if (place.base != kNoRegister) {
          place.index = operand;
        } else {
          (isOutput ? static_cast<llvm::SmallVectorImpl<Operand>&>(instruction.outputs)
                    : instruction.inputs)
              .push_back(operand);
        }
      }
    }
    if (instruction.hasPlace()) {
      findOffset(instruction);
    }
    return true;
  }

  static void findOffset(Instruction& instruction) {
    Place& place = instruction.place;
    const llvm::StringRef name = instruction.name;
    if (instruction.form != Form::Load && instruction.form != Form::Store) {
      place.stepsByIndex = name.ends_with("_POST");
      return;
    }
    if (place.index.size != 0) {
      place.scalesIndex = instruction.number(1) != 0;
      return;
    }
    // LLVM counts some offsets in units of the size, which is not always the register's.
    const auto data = instruction.form == Form::Load ? llvm::ArrayRef(instruction.outputs)
                                                     : llvm::ArrayRef(instruction.inputs);
    const llvm::StringRef kind = name.substr(3);
    const unsigned size = kind.starts_with("BB") || kind.starts_with("SB")   ? 1
                          : kind.starts_with("HH") || kind.starts_with("SH") ? 2
                          : kind.starts_with("SW") || data.empty()           ? 4
                                                                             : data[0].size;
    const std::int64_t offset =
        instruction.number(0) * (name.ends_with("ui") || data.size() == 2 ? size : 1);
    place.offset = name.ends_with("post") ? 0 : offset;
    if (name.ends_with("pre") || name.ends_with("post")) {
      place.step = offset;
    }
  }

  static void findTarget(Instruction& instruction) {
    constexpr Address kPageSize = 4096;
    if (instruction.numbers.empty()) {
      return;
    }
    const auto distance = static_cast<Address>(instruction.numbers.back());
    const Form form = instruction.form;
    if (form == Form::Page) {
      instruction.target = (instruction.address & ~(kPageSize - 1)) + (distance * kPageSize);
    } else if (form == Form::LoadAddress) {
      instruction.target = instruction.address + distance;
    } else if ((form >= Form::Call && form <= Form::BranchOnBit) ||
               (form == Form::Load && instruction.place.base == kNoRegister)) {
      instruction.target = instruction.address + (distance * kInstructionSize);
    }
  }

  Disassembler disassembler_{"aarch64-unknown-linux-gnu", "+all"};
  const llvm::MCRegisterInfo& registerInfo_ = disassembler_.registers();
  const llvm::MCInstrInfo& opcodes_ = disassembler_.opcodes();
  FormTable<Form> forms_{opcodes_, kForms, Form::Shuffle};
  std::vector<llvm::SmallVector<Operand, 1>> parts_;  // of each register, by LLVM's number
  llvm::MCRegister flags_;
};

}  // namespace

bool Instruction::changes(Register id) const {
  return form == Form::Call || form == Form::Unsupported ||
         ((place.step || place.stepsByIndex) && place.base == id) ||
         llvm::any_of(outputs, [&](const Operand& operand) { return operand.id == id; });
}

std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
  static Decoder decoder;
  return decoder.decode(bytes, address);
}

}  // namespace cxxtract::reader::arm
