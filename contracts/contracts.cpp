#include "contracts/contracts.h"

#include "contracts/keeping/lifetimes.h"
#include "contracts/keeping/temporaries.h"
#include "contracts/lengths/lengths.h"
#include "contracts/nullability.h"

namespace cxxtract {
namespace {

void findBounds(const Call& call, const BoundClass& owner, const Background& background,
                Contract& contract) {
  const Signature& signature = call.signature;
  for (const Call::Argument& argument : call.arguments) {
    contract.parameters[argument.parameter].indexBound = indexBoundOf(
        signature, signature.parameters[argument.parameter], owner, background.hierarchy);
  }
  if (call.resultSort == Sort::Buffer && !contract.result.length.value.isKnown() &&
      background.rules.of(signature.declaration).lengths.empty()) {
    contract.result.length = bufferLengthOf(signature, owner, background.hierarchy);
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
  findLengths(signature, rule, contract);
  findOutliving(signature, rule, background.holdings, contract);
  return contract;
}

Contract contractOf(const Call& call, const DeclaredContract& declared, const BoundClass& owner,
                    const Background& background, const StubFacts* facts) {
  Contract contract{.result = {.length = declared.resultLength},
                    .parameters = std::vector<OperandContract>(call.signature.parameters.size()),
                    .lengths = declared.lengths};
  if (!call.statesLifetimes) {
    findLifetimes(Roles(call, declared, background.rules, background.holdings, facts),
                  call.readsInPlace, contract);
  }
  if (givesValueToClose(call)) contract.result.ownership = {Ownership::Owned, Evidence::Types};
  findNullability(call, facts, contract);
  findBounds(call, owner, background, contract);
  return contract;
}

}  // namespace cxxtract
