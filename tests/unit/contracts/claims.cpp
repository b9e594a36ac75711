#include "tests/unit/contracts/claims.h"

#include <array>
#include <utility>

#include "contracts/contracts.h"
#include "contracts/keeping/temporaries.h"
#include "contracts/keeping/variable_arguments.h"
#include "contracts/lengths/bounds.h"
#include "contracts/lengths/counts.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

/// What mapping's type families would say.
Sort sortOf(const Type& type, bool outlivesCall) {
  const Type& target = type.target();
  const bool isPointer = type.is(Type::Kind::Pointer);
  if (textCharacterOf(type) != nullptr && !outlivesCall)
    return isPointer ? Sort::Text : Sort::Value;
  if (target.is(Type::Kind::Function)) return Sort::Callback;
  if (isStandardString(target)) return Sort::Reference;
  if (target.is(Type::Kind::Record)) {
    return target.record->origin == Origin::Standard ? Sort::Carried : Sort::Object;
  }
  if (!type.isIndirect()) return type.is(Type::Kind::Array) ? Sort::Buffer : Sort::Value;
  if (isPointer && !target.is(Type::Kind::Pointer)) return Sort::Buffer;
  return target.isConst && !outlivesCall ? Sort::Value : Sort::Reference;
}

class Lines {
 public:
  Lines(const Api& api, const Given& given)
      : rules_(api, given.rules),
        hierarchy_(api),
        destroyers_(api),
        removers_(api),
        code_(given.code) {}

  void describe(const Signature& signature) {
    signature_ = signature;
    const Background background{rules_, holdings_, hierarchy_, destroyers_, removers_};
    const DeclaredContract declared = declaredContract(signature, background);
    Call call{.signature = signature,
              .resultSort = sortOf(*signature.result, false),
              .resultType = signature.result,
              .canDelete = [](const Record& record) { return record.isComplete; }};
    for (size_t i = 0; i < signature.parameters.size(); ++i) {
      call.arguments.push_back(
          {i, sortOf(*signature.parameters[i].type, declared.outlivesCall(i))});
    }
    const Contract contract = contractOf(call, declared, background, {.code = code_});
    for (int i = kResult; std::cmp_less(i, signature.parameters.size()); ++i) {
      describe(nameOf(i), contract.of(i));
    }
    for (const auto& link : contract.lengths) {
      const LengthLink& value = link.value;
      add(link, nameOf(value.length) + (value.times ? '*' + nameOf(*value.times) : "") + " counts" +
                    namesOf(value.arrays));
    }
    for (const auto& end : declared.rangeEnds) add(end, nameOf(end.value) + " ends a range");
    if (declared.mayBeNoRange.value) add(declared.mayBeNoRange, "may be no range");
    for (const auto& kept : declared.outlivingCall) add(kept, nameOf(kept.value) + " outlives");
    if (signature.function != nullptr) describeForMapping(*signature.function);
  }

  /// What mapping asks by itself, as no contract has a place for it.
  void describeForMapping(const Function& function) {
    const Claim<bool> setsOption = setsOptionOfHandle(function, rules_.of(&function));
    if (setsOption.value) add(setsOption, "... replaced for each option");
    const bool constructs = function.kind == Function::Kind::Constructor;
    for (const Parameter& parameter : function.parameters) {
      const Record* wrapper = parameter.type->target().record;
      if (wrapper == nullptr || wrapper->wrappedFunction == nullptr) continue;
      const Claim<bool> isLent = isLentForCall(*wrapper, &function, constructs, holdings_);
      if (isLent.value) add(isLent, parameter.name + " lent for the call");
    }
  }

  template <class T>
  void add(const Claim<T>& claim, const std::string& text) {
    constexpr std::array kEvidence{"rule",  "attribute", "source", "machine code",
                                   "types", "name",      "default"};
    const std::string_view why =
        claim.guess.empty() ? kEvidence.at(static_cast<size_t>(claim.evidence)) : claim.guess;
    all.push_back(text + " [" + std::string(why) + ']');
  }

  std::vector<std::string> all;

 private:
  [[nodiscard]] std::string nameOf(std::int64_t operand) const {
    if (operand >= 0) return signature_.parameters[operand].name;
    return operand == kReceiver ? "this" : operand == kResult ? "result" : "library";
  }

  template <class Operands>
  [[nodiscard]] std::string namesOf(const Operands& operands) const {
    std::string names;
    for (const auto operand : operands) names += ' ' + nameOf(operand);
    return names;
  }

  void addHolders(const Claim<Holders>& claim, const std::string& text) {
    if (!claim.value.empty()) add(claim, text + namesOf(claim.value));
  }

  void addExtent(const Claim<Extent>& claim, std::string text) {
    const Extent& extent = claim.value;
    if (extent.number) text += ' ' + std::to_string(*extent.number);
    text += namesOf(extent.parameters);
    for (const Declaration* member : extent.members) text += ' ' + member->name + "()";
    if (extent.isKnown()) add(claim, text);
  }

  void describe(const std::string& name, const OperandContract& claims) {
    if (const Handover handover = claims.handover.value; handover != Handover::None) {
      constexpr std::array kWords{"", " adopted", " destroyed", " may be freed"};
      add(claims.handover, name + kWords.at(static_cast<size_t>(handover)));
    }
    addHolders(claims.keptBy, name + " kept by");
    if (const auto& replaced = claims.replaced.value) {
      add(claims.replaced,
          name + " replaced" + (replaced->key ? " for each " + nameOf(*replaced->key) : ""));
    }
    if (!claims.undoneBy.value.empty())
      add(claims.undoneBy, name + " until " + claims.undoneBy.value);
    if (claims.isReleased.value) add(claims.isReleased, name + " released");
    if (claims.keepsResult.value) add(claims.keepsResult, name + " keeps the result");
    if (claims.mayBeResult.value) add(claims.mayBeResult, name + " may be the result");
    if (claims.ownership.value == Ownership::Callers)
      add(claims.ownership, name + " is the caller's");
    if (claims.freeContext)
      add(claims.ownership, name + " freed with " + nameOf(*claims.freeContext));
    addHolders(claims.lendsTo, name + " lends to");
    addHolders(claims.sharesWith, name + " shares with");
    if (claims.ownership.value == Ownership::Owned) add(claims.ownership, name + " owned");
    addExtent(claims.length, name + " has length");
    addExtent(claims.indexBound, name + " below");
    if (claims.nullability.value != Nullability::Unknown &&
        (claims.nullability.evidence != Evidence::Types || !claims.nullability.guess.empty())) {
      const bool mayBeNull = claims.nullability.value == Nullability::Nullable;
      add(claims.nullability, name + (mayBeNull ? " may be null" : " not null"));
    }
  }

  RuleBook rules_;
  HoldingsIndex holdings_;
  Hierarchy hierarchy_;
  Destroyers destroyers_;
  Removers removers_;
  const CodeFacts* code_;
  Signature signature_;
};

Signature signatureOf(Sketch& sketch, const Function& function) {
  const bool constructs = function.kind == Function::Kind::Constructor;
  return {.kind = constructs ? Signature::Kind::Construct : Signature::Kind::Call,
          .name = function.name,
          .declaration = &function,
          .function = &function,
          .receiver = function.kind == Function::Kind::Method
                          ? sketch.referenceTo(function.parent->type, function.isConst)
                          : nullptr,
          .parameters = function.parameters,
          .result = constructs ? function.parent->type : function.result};
}

void describeField(Sketch& sketch, const Field& field, Lines& lines) {
  const Claim<bool> isArray = pointsAtMany(field);
  if (isArray.value) lines.add(isArray, field.name + " is an array");
  Signature access{.kind = Signature::Kind::Read,
                   .name = field.name,
                   .declaration = &field,
                   .receiver = sketch.referenceTo(field.parent->type, false),
                   .result = field.type,
                   .arrayField = isArray.value ? &field : nullptr};
  lines.describe(access);
  const Parameter value{.name = field.name, .type = field.type};
  access.kind = Signature::Kind::Write;
  access.parameters = {&value, 1};
  access.result = &sketch.api().types.front();
  if (!field.type->is(Type::Kind::Array)) lines.describe(access);
}

}  // namespace

std::vector<std::string> claimsOf(Sketch& sketch, const Given& given) {
  Lines lines(sketch.api(), given);
  const Claim<bool> isTerminated = namesTerminatedLength(sketch.api());
  if (isTerminated.value) lines.add(isTerminated, "a length may be negative");
  if (sketch.api().functions.empty()) {
    for (const Field& field : sketch.api().fields) describeField(sketch, field, lines);
  } else {
    lines.describe(signatureOf(sketch, sketch.function()));
  }
  return lines.all;
}

}  // namespace cxxtract
