#include "contracts/contracts.h"

#include "contracts/keeping/lifetimes.h"
#include "contracts/keeping/temporaries.h"
#include "contracts/lengths/bounds.h"
#include "contracts/lengths/lengths.h"
#include "contracts/nullability.h"

namespace cxxtract {
namespace {

void findBounds(const Call& call, const DeclaredContract& declared, const Background& background,
                Contract& contract) {
  const Rule& rule = background.rules.of(call.signature.declaration);
  const Counters counters(background.rules, background.hierarchy);
  for (const Call::Argument& argument : call.arguments) {
    contract.parameters[argument.parameter].indexBound =
        findIndexBound(call.signature, argument.parameter, rule, counters);
  }
  if (call.resultSort == Sort::Buffer && !contract.result.length.value.isKnown() &&
      rule.lengths.empty()) {
    contract.result.length = bufferLengthOf(call.signature, counters);
  }
  for (const auto& [array, extent] : declared.products) {
    contract.parameters[array].length = {extent, Evidence::Rule};
  }
}

/// An object that comes by value, and has a destructor to run.
bool givesValueToClose(const Call& call) {
  const Type& type = *call.signature.result;
  return call.signature.kind != Signature::Kind::Read && call.resultSort == Sort::Object &&
         type.is(Type::Kind::Record) && !type.record->smartPointer &&
         !type.record->hasTrivialDestructor;
}

}  // namespace

DeclaredContract declaredContract(const Signature& signature, const Background& background) {
  const Rule& rule = background.rules.of(signature.declaration);
  DeclaredContract contract;
  findLengths(signature, rule, {background.rules, background.hierarchy}, contract);
  findOutliving(signature, rule, background.holdings, contract);
  return contract;
}

Contract contractOf(const Call& call, const DeclaredContract& declared,
                    const Background& background, const CallFacts& facts) {
  Contract contract{.result = {.length = declared.resultLength},
                    .parameters = std::vector<OperandContract>(call.signature.parameters.size()),
                    .lengths = declared.lengths};
  if (!call.statesLifetimes) {
    findLifetimes(Roles(call, declared, background, facts), call.readsInPlace, contract);
  }
  if (givesValueToClose(call)) contract.result.ownership = {Ownership::Owned, Evidence::Types};
  findNullability(call, facts.stub, contract);
  findBounds(call, declared, background, contract);
  return contract;
}

}  // namespace cxxtract
