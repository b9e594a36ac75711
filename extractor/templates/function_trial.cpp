#include "extractor/templates/function_trial.h"

namespace cxxtract {
namespace {

using clang::FunctionDecl;
using clang::QualType;

/// Numbers and text are made for the call, so only an object can be passed in several ways.
bool isObject(const Choice& choice) {
  return choice.kind == Choice::Kind::Lambda ||
         (choice.kind != Choice::Kind::Basic && !choice.type.isNull() &&
          choice.type->isRecordType());
}

/// An expression template has the whole library's algorithms in its bases.
bool isSmall(const clang::CXXRecordDecl& decl) {
  const auto* specialisation = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl);
  if (specialisation == nullptr) return false;
  const clang::CXXRecordDecl* pattern =
      specialisation->getSpecializedTemplate()->getTemplatedDecl()->getDefinition();
  return pattern != nullptr && !pattern->hasAnyDependentBases();
}

}  // namespace

FunctionDecl* FunctionTrial::substitute(const std::vector<Slot>& slots, const Combination& choices,
                                        const Callables& callables, Passing passing) {
  Arguments arguments(pattern_.getTemplateParameters()->size());
  for (size_t i = 0; i < slots.size(); ++i) {
    const Choice& choice = *choices[i];
    for (const auto& [index, argument] : llvm::enumerate(choice.shape)) {
      if (argument.isNull()) continue;
      if (!arguments[index].isNull() &&
          !context_.isSameTemplateArgument(arguments[index], argument))
        return nullptr;
      arguments[index] = argument;
    }
    if (!slots[i].index) continue;
    QualType type = callables.contains(i) ? callables.at(i) : choice.type;
    if (type.isNull()) return nullptr;
    if (slots[i].isForwarded && isObject(choice) && passing != Passing::Moved) {
      type = context_.getLValueReferenceType(passing == Passing::Copied ? type.withConst() : type);
    }
    arguments[*slots[i].index] = type;
  }
  tools_.templates.check().countTrial();
  auto list = writtenOut(tools_.table.unit(), pattern_, arguments);
  return list ? tools_.templates.substitute(pattern_, *list) : nullptr;
}

std::vector<FunctionTrial::Passing> FunctionTrial::passingsFor(const std::vector<Slot>& slots,
                                                               const Combination& choices) {
  for (const auto& [slot, choice] : llvm::zip(slots, choices)) {
    if (slot.isForwarded && isObject(*choice)) {
      return {Passing::Copied, Passing::Changed, Passing::Moved};
    }
  }
  return {Passing::Copied};
}

FunctionTrial::Callables FunctionTrial::spiesFor(const Combination& choices) {
  Callables spies;
  for (const auto& [position, choice] : llvm::enumerate(choices)) {
    if (choice->kind == Choice::Kind::Lambda) spies[position] = tools_.standIns.newSpy();
  }
  return spies;
}

bool FunctionTrial::isViable(const std::vector<Slot>& slots, const Combination& choices) {
  const Callables spies = spiesFor(choices);
  const auto isAccepted = [&](Passing passing) {
    return substitute(slots, choices, spies, passing) != nullptr;
  };
  // A constraint may have called a spy, and refused only its result.
  const auto wasCalled = [&](const auto& spy) {
    return !spy.second.isNull() && !tools_.standIns.callsTo(spy.second, true).empty();
  };
  return llvm::any_of(passingsFor(slots, choices), isAccepted) || llvm::any_of(spies, wasCalled);
}

/// The `std::function`s that fit the way in which the template calls its callables.
std::vector<FunctionTrial::Callables> FunctionTrial::lambdasFor(const std::vector<Slot>& slots,
                                                                const Combination& choices) {
  const Callables spies = spiesFor(choices);
  if (spies.empty()) return {{}};
  if (spies.begin()->second.isNull()) return {};
  FunctionDecl* spied = substitute(slots, choices, spies, Passing::Moved);
  std::map<size_t, std::vector<StandIns::Call>> calls;
  for (const auto& [position, spy] : spies) calls[position] = tools_.standIns.callsTo(spy, true);
  if (spied != nullptr) tools_.templates.check().failureOf(*spied, GuessCheck::Effort::Modest);
  for (const auto& [position, spy] : spies) {
    const std::vector<StandIns::Call> all = tools_.standIns.callsTo(spy, false);
    if (!all.empty()) called_.insert(position);
    // A visitor that is called with several types is no Java lambda.
    if (all.size() != 1) return {};
    std::vector<StandIns::Call>& stated = calls[position];
    if (stated.empty()) stated = all;
    if (stated[0].result.isNull()) stated[0].result = all[0].result;
  }

  // Where nothing says what a callable gives, the first of these that compiles will do.
  std::vector<QualType> results{context_.VoidTy};
  const QualType own = spied != nullptr ? spied->getReturnType() : QualType();
  if (!own.isNull() && own->isArithmeticType()) results.push_back(own.getCanonicalType());
  results.push_back(context_.DoubleTy);
  llvm::append_range(results, llvm::reverse(tools_.templates.basicTypes()));
  std::vector<Callables> lambdas;
  for (const QualType result : results) {
    Callables callables;
    for (const auto& [position, seen] : calls) {
      const QualType given = seen[0].result.isNull() ? result : seen[0].result;
      callables[position] = tools_.standIns.functionOf(given, seen[0].parameters);
    }
    if (!llvm::is_contained(lambdas, callables)) lambdas.push_back(std::move(callables));
  }
  return lambdas;
}

Verdict FunctionTrial::judge(const std::vector<Slot>& slots, const Combination& choices,
                             Leeway leeway) {
  Verdict worst;
  for (const Callables& callables : lambdasFor(slots, choices)) {
    for (const Passing passing : passingsFor(slots, choices)) {
      const Verdict verdict = judge(substitute(slots, choices, callables, passing), leeway);
      if (verdict.isCallable()) return verdict;
      worst.kind = std::max(worst.kind, verdict.kind);
    }
  }
  return worst;
}

Verdict FunctionTrial::judge(FunctionDecl* specialisation, Leeway leeway) {
  using enum Verdict::Kind;
  if (specialisation == nullptr || specialisation->isDeleted()) return {Refused};
  if (const Function* known = tools_.functions.byOffer().lookup(offerOf(*specialisation, site_))) {
    return {known->skip ? Refused : Known};
  }
  const auto isMissing = [&](const clang::ParmVarDecl* parameter) {
    return tools_.bound.missingIn(parameter->getType()) != nullptr;
  };
  if (llvm::any_of(specialisation->parameters(), isMissing)) return {Refused};
  GuessCheck& check = tools_.templates.check();
  if (tools_.functions.isDeduced(*specialisation)) {
    const FunctionDecl* callee = check.calleeFor(*specialisation, site_);
    if (callee == nullptr) return {Failed};
    if (!clang::declaresSameEntity(callee, specialisation)) return {Known};
  }
  if (check.failureOf(*specialisation, leeway.effort)) return {Failed};
  const clang::CXXRecordDecl* added = tools_.bound.missingIn(specialisation->getReturnType());
  if (added != nullptr && !(leeway.mayAddClass && isSmall(*added))) return {Failed};
  return {Fits, specialisation};
}

}  // namespace cxxtract
