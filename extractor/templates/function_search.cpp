#include "extractor/templates/function_search.h"

#include <algorithm>

namespace cxxtract {
namespace {

using clang::QualType;
using Kind = Choice::Kind;

constexpr size_t kMostOverloads = 16;
constexpr size_t kMostFailures = 32;
constexpr size_t kMostWork = 2500;  // templates that Clang instantiates
constexpr size_t kMostSlots = 4;
constexpr size_t kMostCombinations = 128;
constexpr size_t kMostViable = 32;      // of one kind, for one slot
constexpr size_t kMostUnprompted = 16;  // of one kind, where no constraint chooses among them
/// In a library of so few types, a template that takes anything is offered them all.
constexpr size_t kFewTypes = 8;

bool isSame(QualType a, QualType b) {
  return !a.isNull() && !b.isNull() && clang::ASTContext::hasSameType(a, b);
}

/// Each way to take one from every list, the last list changing fastest.
std::vector<Combination> productOf(const std::vector<Combination>& lists) {
  std::vector<Combination> product = {{}};
  for (const Combination& list : lists) {
    std::vector<Combination> longer;
    for (const Combination& start : product) {
      for (const Choice* choice : list) {
        if (longer.size() < kMostCombinations) longer.emplace_back(start).push_back(choice);
      }
    }
    product = std::move(longer);
  }
  return product;
}

/// For a slot that is not the varied one, as the key beside a value: text, `int` and `double` if it
/// takes basic types, and else what it does take.
Combination fewOf(const Combination& choices) {
  Combination few;
  for (const Choice* choice : choices) {
    if (choice->kind != Kind::Basic) continue;
    if (choice->type->isRecordType()) few.insert(few.begin(), choice);
    if (choice->type->isSpecificBuiltinType(clang::BuiltinType::Int) ||
        choice->type->isFloatingType()) {
      few.push_back(choice);
    }
  }
  if (!few.empty()) return few;
  std::ranges::copy_if(choices, std::back_inserter(few), [](const Choice* choice) {
    return choice->kind != Kind::Blank && choice->kind != Kind::LastResort;
  });
  return few;
}

bool hasBody(const clang::FunctionTemplateDecl& pattern) {
  const clang::FunctionTemplateDecl* origin = pattern.getInstantiatedFromMemberTemplate();
  return pattern.getTemplatedDecl()->isDefined() || (origin != nullptr && hasBody(*origin));
}

}  // namespace

/// Whether finding the next one has cost so much that other templates would go short.
bool FunctionSearch::isTooDear() const {
  return tools_.templates.check().work() - start_ > kMostWork;
}

void FunctionSearch::plan() {
  hadNone_ = !tools_.table.isUsed(pattern_);
  findCompiled();
  if (!hasBody(pattern_) || tools_.templates.isSettled(pattern_)) return;
  slots_ = slotsOf(tools_, pattern_, site_);
  if (slots_.empty() || slots_.size() > kMostSlots) return;
  // What a call has to spell out gives each its own name.
  const auto named = std::ranges::find(slots_, false, &Slot::isDeduced);
  varied_ = named != slots_.end() ? named - slots_.begin() : slots_.size() - 1;
  for (const Slot& slot : slots_) {
    Combination& all = viable_.emplace_back();
    for (const Choice& choice : slot.choices) all.push_back(&choice);
  }
  const std::optional<Combination> start = slots_.size() == 1 ? Combination(1) : findViable();
  if (!start) return;
  start_ = tools_.templates.check().work();
  for (size_t position = 0; position < slots_.size(); ++position) {
    narrow(position, *start);
    start_ = tools_.templates.check().work();
  }
  combine();
}

/// Those that `extern template` declares, and those that the library exports.
void FunctionSearch::findCompiled() {
  for (clang::FunctionDecl* each : pattern_.specializations()) {
    if (clang::isTemplateExplicitInstantiationOrSpecialization(
            each->getTemplateSpecializationKind())) {
      compiled_.push_back(each);
    }
  }
  if (hasBody(pattern_) && !hadNone_) return;
  for (const std::string& name : tools_.exports.of(pattern_)) {
    const auto* address =
        llvm::dyn_cast_or_null<clang::UnaryOperator>(tools_.snippets.probe("&" + name));
    const clang::Expr* named = address != nullptr ? address->getSubExpr() : nullptr;
    clang::TemplateArgumentListInfo arguments;
    if (const auto* overloads = llvm::dyn_cast_or_null<clang::OverloadExpr>(named)) {
      overloads->copyTemplateArgumentsInto(arguments);
    } else if (const auto* single = llvm::dyn_cast_or_null<clang::DeclRefExpr>(named)) {
      single->copyTemplateArgumentsInto(arguments);
    } else {
      continue;
    }
    compiled_.push_back(tools_.templates.substitute(pattern_, arguments));
  }
}

/// The same type for every slot that can have it.
std::optional<Combination> FunctionSearch::uniform(const Choice& choice) const {
  Combination choices;
  for (const Slot& slot : slots_) {
    if (slot.choices.empty()) return std::nullopt;
    const auto same = std::ranges::find_if(
        slot.choices, [&](const Choice& each) { return isSame(each.type, choice.type); });
    choices.push_back(same != slot.choices.end() ? &*same : &slot.choices.front());
  }
  choices[varied_] = &choice;
  return choices;
}

/// Any choices that the declaration accepts together.
std::optional<Combination> FunctionSearch::findViable() {
  std::vector<Combination> lists = viable_;
  for (size_t position = 0; position < lists.size(); ++position) {
    if (position != varied_) lists[position] = fewOf(lists[position]);
    lists[position].resize(std::min(lists[position].size(), kMostViable));
  }
  std::vector<Combination> candidates = productOf(lists);
  for (const Choice* choice : viable_[varied_]) {
    if (auto choices = uniform(*choice)) candidates.push_back(std::move(*choices));
  }
  // A key or a callable may be any of the slots.
  for (size_t position = 0; position < lists.size(); ++position) {
    std::vector<Combination> others = lists;
    others[varied_] = fewOf(others[varied_]);
    others[position] = viable_[position];
    if (position != varied_) append(candidates, productOf(others));
  }
  for (Combination& choices : candidates) {
    if (isTooDear()) break;
    if (trial_.isViable(slots_, choices)) return std::move(choices);
  }
  return std::nullopt;
}

/// Keeps the choices for one slot that the declaration accepts beside the others.
void FunctionSearch::narrow(size_t position, Combination others) {
  Combination kept;
  std::map<Kind, size_t> counts;
  for (const Choice* choice : viable_[position]) {
    const bool isUnprompted = choice->kind > Kind::Blank && counts[Kind::Blank] > 0;
    const bool hasEnough =
        position != varied_ && choice->kind != Kind::Basic && counts[Kind::Basic] > 0;
    if (hasEnough || isTooDear()) break;
    if (counts[choice->kind] == (isUnprompted ? kMostUnprompted : kMostViable)) continue;
    others[position] = choice;
    if (!trial_.isViable(slots_, others)) continue;
    kept.push_back(choice);
    ++counts[choice->kind];
  }
  viable_[position] = std::move(kept);
}

void FunctionSearch::combine() {
  std::vector<Combination> lists;
  for (size_t position = 0; position < slots_.size(); ++position) {
    if (position != varied_) lists.push_back(fewOf(viable_[position]));
  }
  lists.push_back(viable_[varied_]);
  for (Combination& choices : productOf(lists)) {
    std::rotate(choices.begin() + varied_, choices.end() - 1, choices.end());
    pending_.push_back(std::move(choices));
  }
  if (slots_.size() == 1 || !slots_[varied_].isDeduced) return;
  for (const Choice& choice : slots_[varied_].choices) {
    if (choice.kind != Kind::Basic || choice.type->isBooleanType()) continue;
    if (auto choices = uniform(choice)) uniform_.push_back(std::move(*choices));
  }
}

Combination FunctionSearch::contextOf(Combination choices) const {
  choices.erase(choices.begin() + varied_);
  return choices;
}

bool FunctionSearch::isNeedless(const Combination& choices) const {
  const Choice& choice = *choices[varied_];
  if (choice.kind >= Kind::Blank && trial_.calls(varied_)) return true;
  const Combination context = contextOf(choices);
  const auto known = fits_.find(context);
  if (known == fits_.end()) {
    // One type of key that takes many values is enough to read.
    constexpr size_t kMany = 3;
    return slots_[varied_].isDeduced &&
           std::ranges::count(context, Kind::Basic, &Choice::kind) > 0 &&
           std::ranges::any_of(fits_, [](const auto& each) { return each.second.size() >= kMany; });
  }
  const auto isRival = [&](const Choice* fit) { return isSame(fit->type, choice.unless); };
  return std::ranges::any_of(known->second, isRival) || choice.kind == Kind::Lambda ||
         (choice.kind == Kind::LastResort && known->second.front()->kind != Kind::LastResort);
}

bool FunctionSearch::isAskedFor(Kind kind) const {
  const bool isConstrained = std::ranges::count(viable_[varied_], Kind::Blank, &Choice::kind) == 0;
  return kind == Kind::Evident || kind == Kind::Lambda || (kind == Kind::Nearby && isConstrained);
}

/// The better the evidence and the greater the need, the more a guess may cost.
FunctionTrial::Leeway FunctionSearch::leewayFor(Kind kind) const {
  const bool isNeeded = hadNone_ && kind < Kind::Blank;
  return {isNeeded || isAskedFor(kind) ? GuessCheck::Effort::Full : GuessCheck::Effort::Modest,
          isNeeded};
}

Function* FunctionSearch::take(const Verdict& verdict) {
  if (verdict.kind == Verdict::Kind::Failed) ++failures_;
  Function* function = tools_.functions.importInferred(verdict.specialisation, site_);
  if (function != nullptr) ++added_;
  return function;
}

Function* FunctionSearch::next() {
  start_ = tools_.templates.check().work();
  if (!std::exchange(isPlanned_, true)) plan();
  const auto goesOn = [&](const auto& queue) {
    return !queue.empty() && added_ < kMostOverloads && failures_ < kMostFailures && !isTooDear();
  };
  const auto pop = [](auto& queue) {
    auto first = std::move(queue.front());
    queue.pop_front();
    return first;
  };
  while (goesOn(compiled_)) {
    if (Function* function = take(trial_.judge(pop(compiled_), {}))) return function;
  }
  while (goesOn(pending_)) {
    const Combination choices = pop(pending_);
    const Kind kind = choices[varied_]->kind;
    if (isNeedless(choices) || (kind > Kind::Blank && takesAnything_)) continue;
    const Verdict verdict = trial_.judge(slots_, choices, leewayFor(kind));
    if (kind == Kind::Blank) {
      takesAnything_ =
          verdict.isCallable() && (!slots_[varied_].isDeduced || tools_.bound.count() > kFewTypes);
      continue;
    }
    if (verdict.isCallable()) fits_[contextOf(choices)].push_back(choices[varied_]);
    if (Function* function = take(verdict)) return function;
  }
  while (goesOn(uniform_)) {
    const Verdict verdict = trial_.judge(slots_, pop(uniform_), leewayFor(Kind::Basic));
    if (Function* function = take(verdict)) return function;
  }
  return nullptr;
}

bool FunctionSearch::isCutShort() const {
  const auto isMissed = [&](const Combination& choices) {
    return isAskedFor(choices[varied_]->kind) && !isNeedless(choices);
  };
  return added_ > 0 && (!compiled_.empty() || std::ranges::any_of(pending_, isMissed));
}

}  // namespace cxxtract
