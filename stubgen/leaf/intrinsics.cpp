#include "stubgen/leaf/intrinsics.h"

#include <llvm/IR/IntrinsicInst.h>

#include <array>

namespace cxxtract::leaf {
namespace {

using llvm::CmpInst;
using llvm::Instruction;
namespace id = llvm::Intrinsic;

class Lowering {
 public:
  Lowering(Graph& graph, llvm::ArrayRef<Scalar> arguments)
      : graph_(graph), scalars_(graph), arguments_(arguments), first_(arguments[0]) {}

  Scalar lower(id::ID intrinsic, unsigned resultWidth) {
    switch (intrinsic) {
      case id::smin:
      case id::smax:
      case id::umin:
      case id::umax:
        return pick(llvm::MinMaxIntrinsic::getPredicate(intrinsic), first_, arguments_[1]);
      case id::abs:
        return pick(CmpInst::ICMP_SGT, first_,
                    scalars_.binary(Instruction::Sub, constant(0), first_));
      case id::usub_sat:
        return scalars_.binary(Instruction::Sub, pick(CmpInst::ICMP_UGT, first_, arguments_[1]),
                               arguments_[1]);
      case id::uadd_sat:
        return scalars_.binary(Instruction::Add,
                               pick(CmpInst::ICMP_ULT, first_, inverse(arguments_[1])),
                               arguments_[1]);
      case id::scmp:
      case id::ucmp:
        return order(llvm::CmpIntrinsic::getLTPredicate(intrinsic), resultWidth);
      case id::ctpop:
        return count(Method::BitCount, first_.node, 0);
      case id::ctlz:
        return count(Method::LeadingZeros, first_.node, spareBits());
      case id::cttz:
        return count(Method::TrailingZeros,
                     spareBits() == 0
                         ? first_.node
                         : graph_.apply(Op::Or, first_.node, std::uint64_t{1} << first_.width),
                     0);
      case id::bswap:
        return like(graph_.apply(Op::ShiftRightUnsigned, call(Method::ReverseBytes, {first_.node}),
                                 spareBits()));
      case id::fshl:
      case id::fshr:
        return funnelShift(intrinsic == id::fshl);
      case id::fabs:
        return like(call(Method::Abs, {first_.node}));
      case id::copysign:
        return like(call(Method::CopySign, {first_.node, arguments_[1].node}));
      case id::sqrt:
        return throughDouble(Method::Sqrt, first_.node);
      case id::floor:
        return throughDouble(Method::Floor, first_.node);
      case id::ceil:
        return throughDouble(Method::Ceil, first_.node);
      case id::trunc: {
        Node* magnitude = call(Method::Abs, {first_.node});
        return like(
            call(Method::CopySign, {throughDouble(Method::Floor, magnitude).node, first_.node}));
      }
      case id::is_fpclass:
        return isInClasses(arguments_[1].node->bits);
      case id::rint:
      case id::nearbyint:
      case id::roundeven:
        return throughDouble(Method::Rint, first_.node);
      default:
        throw NotALeaf();
    }
  }

 private:
  [[nodiscard]] Scalar like(Node* node) const { return {node, first_.width}; }

  [[nodiscard]] unsigned spareBits() const {
    return (isWide(first_.node->type) ? 64 : 32) - first_.width;
  }

  Scalar constant(std::uint64_t bits) { return like(graph_.constant(first_.node->type, bits)); }

  Scalar inverse(Scalar value) {
    return like(
        graph_.apply(Op::Xor, value.node, llvm::maskTrailingOnes<std::uint64_t>(value.width)));
  }

  Node* call(Method method, std::vector<Node*> operands) {
    return graph_.call(method, first_.node->type, std::move(operands));
  }

  Scalar pick(CmpInst::Predicate predicate, Scalar left, Scalar right) {
    return like(
        graph_.select(scalars_.compare(predicate, left, right).node, left.node, right.node));
  }

  Scalar order(CmpInst::Predicate less, unsigned width) {
    Node* above = scalars_.compare(less, arguments_[1], first_).node;
    Node* below = scalars_.compare(less, first_, arguments_[1]).node;
    return scalars_.truncate(graph_.apply(Op::Subtract, {above, below}), width);
  }

  Scalar count(Method method, Node* value, std::uint64_t excess) {
    Node* counted = graph_.apply(Op::Add, graph_.call(method, Type::Int, {value}), -excess);
    return like(graph_.convert(counted, first_.node->type));
  }

  /// The far half moves in two steps, since Java takes a shift by the full width as none.
  Scalar funnelShift(bool isLeft) {
    if (!llvm::isPowerOf2_32(first_.width)) {
      throw NotALeaf();
    }
    Node* near = graph_.apply(Op::And, arguments_[2].node, first_.width - 1);
    Node* far = graph_.apply(Op::Xor, near, first_.width - 1);
    const auto shift = [&](Op op, Node* value, bool isNear) {
      return graph_.apply(op, {isNear ? value : graph_.apply(op, value, 1), isNear ? near : far});
    };
    return scalars_.truncate(
        graph_.apply(Op::Or, {shift(Op::ShiftLeft, first_.node, isLeft),
                              shift(Op::ShiftRightUnsigned, arguments_[1].node, !isLeft)}),
        first_.width);
  }

  /// Each class of floats is a range of their bits.
  Scalar isInClasses(std::uint64_t classes) {
    const std::uint64_t sign = std::uint64_t{1} << (first_.width - 1);
    const std::uint64_t normal = std::uint64_t{1} << (first_.width == 64 ? 52 : 23);
    const std::uint64_t infinity = sign - normal;
    const std::array<std::uint64_t, 7> starts = {
        0, 1, normal, infinity, infinity + 1, infinity + (normal / 2), sign};
    const std::array<unsigned, 6> positive = {llvm::fcPosZero,   llvm::fcPosSubnormal,
                                              llvm::fcPosNormal, llvm::fcPosInf,
                                              llvm::fcSNan,      llvm::fcQNan};
    Node* bits = scalars_.toBits(first_).node;
    Node* result = graph_.integer(0);
    for (size_t at = 0; at < positive.size(); ++at) {
      for (const bool isNegative : {false, true}) {
        const auto kind = static_cast<llvm::FPClassTest>(positive[at]);
        if ((classes & (isNegative ? llvm::fneg(kind) : kind)) != 0) {
          Node* offset = graph_.apply(Op::Subtract, bits, starts[at] + (isNegative ? sign : 0));
          Node* size = graph_.constant(bits->type, starts[at + 1] - starts[at]);
          result = graph_.apply(
              Op::Or, {result, scalars_.compare(CmpInst::ICMP_ULT, like(offset), like(size)).node});
        }
      }
    }
    return {result, 1};
  }

  /// For these methods a double has enough digits that rounding twice changes no float.
  Scalar throughDouble(Method method, Node* value) {
    Node* result = graph_.call(method, Type::Double, {graph_.convert(value, Type::Double)});
    return like(graph_.convert(result, first_.node->type));
  }

  Graph& graph_;
  Scalars scalars_;
  llvm::ArrayRef<Scalar> arguments_;
  Scalar first_;
};

}  // namespace

Scalar lowerIntrinsic(Graph& graph, id::ID intrinsic, llvm::ArrayRef<Scalar> arguments,
                      unsigned resultWidth) {
  if (arguments.empty()) {
    throw NotALeaf();
  }
  return Lowering(graph, arguments).lower(intrinsic, resultWidth);
}

}  // namespace cxxtract::leaf
