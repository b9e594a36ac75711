#include "reader/flow/summaries.h"

namespace cxxtract::reader {
namespace {

constexpr int kDepth = 7;  // a stub is the first level
constexpr size_t kManySteps = 10'000;
constexpr int kMostRounds = 5;
constexpr size_t kStepsForOneQuestion = 2'000'000;

/// Only then is it worth reading a function again for the flags of one call.
bool storesAnArgument(const Summary& summary) {
  return llvm::any_of(summary.stores, [](const auto& store) {
    return llvm::any_of(store.second, [&](Pointer pointer) {
      return pointer == exactly(pointer.node) && pointer.is(Node::Kind::Argument);
    });
  });
}

}  // namespace

Summaries::Summaries(const Program& program, const Convention& convention)
    : program_(program),
      convention_(convention),
      classes_(program),
      constants_(program, classes_, convention),
      unknown_(unknownSummary(convention)) {}

Summary Summaries::of(Location function, const std::string& virtualClass) {
  stepLimit_ = steps_ + kStepsForOneQuestion;
  Reliance reliance;
  if (virtualClass.empty()) {
    return of(constants_.pointerTo(function), {}, kDepth, reliance);
  }
  std::map<std::int32_t, Summary> slots;
  const auto ofSlot = [&](std::int32_t offset) -> const Summary& {
    if (!slots.contains(offset)) {
      slots[offset] = ofOverriders(virtualClass, offset);
    }
    return slots[offset];
  };
  return walkOnce({function, {}}, kDepth, reliance, ofSlot).summary;
}

const Summary& Summaries::of(Pointer function, ConstantArguments constants, int depth,
                             Reliance& reliance) {
  if (const Summary* standard = constants_.standardFunctionAt(function)) {
    return *standard;
  }
  if (!function.is(Node::Kind::Image)) {
    return unknown_;
  }
  const Location location = Constants::locationOf(function);
  const Summary& general = answer({location, {}}, depth, reliance);
  for (const auto& [word, constant] : llvm::enumerate(constants)) {
    constant = general.testedWords.test(word) ? constant : std::nullopt;
  }
  if (constants == ConstantArguments() || !storesAnArgument(general)) {
    return general;
  }
  const Summary& special = answer({location, constants}, depth, reliance);
  return &special == &unknown_ ? general : special;
}

const Summary& Summaries::answer(const Question& question, int depth, Reliance& reliance) {
  Known& known = known_[question];
  known.isRecursive |= known.isActive;
  // Far from the question, a deeper look at a costly function seldom repays.
  const bool isWorthMore = known.isCut && (known.steps < kManySteps || depth >= kDepth - 2);
  const bool isEnough =
      known.isActive || (known.depth >= 0 && (known.depth >= depth || !isWorthMore));
  if (!isEnough && depth > 0 && steps_ < stepLimit_) {
    make(question, depth, known);
  }
  const bool isMade = known.isActive || known.depth >= 0;
  reliance.isCut |= !isMade || known.isCut;
  reliance.restsOn = std::min(reliance.restsOn, known.restsOn);
  return isMade ? known.summary : unknown_;
}

Summary Summaries::ofOverriders(const std::string& className, std::int32_t offset) {
  const std::vector<Location> functions = classes_.overridersOf(className, offset);
  Summary all{.returns = false};
  Reliance reliance;
  for (const Location function : functions) {
    all.include(of(constants_.pointerTo(function), {}, kDepth - 1, reliance));
  }
  // If none returns, the real ones are elsewhere.
  if (!all.returns) {
    all.include(unknown_);
  }
  return all;
}

// A recursive function is first assumed to do nothing, and then what it was found to do, until the
// assumption holds. What was made on the way is made again in each round.
void Summaries::make(const Question& question, int depth, Known& known) {
  const size_t level = level_++;
  const size_t firstProvisional = provisional_.size();
  known = {.isActive = true, .restsOn = level};
  Reliance reliance;
  bool hasFailed = false;
  for (int round = 1;; ++round) {
    WalkResult result = walkOnce(question, depth, reliance);
    Summary& found = result.summary;
    hasFailed = !result.isWhole;
    known.steps += result.steps;
    if (known.isRecursive) {
      found.include(known.summary);
    }
    const bool holds = !known.isRecursive || found == known.summary;
    known.summary = std::move(found);
    if (holds) {
      break;
    }
    while (provisional_.size() > firstProvisional) {
      *provisional_.back() = {};
      provisional_.pop_back();
    }
    if (round == kMostRounds) {
      known.summary.include(unknown_);
      break;
    }
  }
  --level_;
  known.isActive = false;
  known.depth = depth;
  provisional_.push_back(&known);
  const size_t restsOn = reliance.restsOn < level ? reliance.restsOn : kSettled;
  for (Known* other : llvm::drop_begin(provisional_, firstProvisional)) {
    other->restsOn = restsOn;
    other->isCut |= reliance.isCut;
  }
  known.isCut &= !hasFailed;  // a deeper look would only fail again
  if (restsOn == kSettled) {
    provisional_.resize(firstProvisional);
  }
}

WalkResult Summaries::walkOnce(const Question& question, int depth, Reliance& reliance,
                               llvm::function_ref<const Summary&(std::int32_t)> ofOverriders) {
  const auto ofFunction = [&](Pointer callee,
                              const ConstantArguments& constants) -> const Summary& {
    return of(callee, constants, depth - 1, reliance);
  };
  WalkResult result = walk(question.function, question.constants,
                           {program_, convention_, constants_, ofFunction, ofOverriders});
  steps_ += result.steps;
  if (!result.isWhole) {
    result.summary.include(unknown_);
  }
  return result;
}

}  // namespace cxxtract::reader
