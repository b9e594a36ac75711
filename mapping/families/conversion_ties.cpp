#include "mapping/families/conversion_ties.h"

#include <algorithm>
#include <map>
#include <set>

#include "mapping/forms/established_calls.h"

namespace cxxtract {
namespace {

// Each becomes a method, and a reader must still find the others.
constexpr size_t kMostCallsOfPair = 32;
constexpr size_t kMostAddedOverloads = 32;

/// How well an argument suits a parameter in C++, the best first.
enum class Fit : std::uint8_t { Exact, Base, Converted, Moved, None };

/// A parameter in Java. `record` is null unless it takes objects.
struct Slot {
  const Record* record = nullptr;
  bool isLike = false;

  bool operator==(const Slot&) const = default;
};

struct Overload {
  size_t group;
  std::vector<Slot> slots;
};

/// The class of each argument that is an object.
using Call = std::vector<const Record*>;

Slot slotOf(PlanBuilder& builder, const Form& form, const Argument& argument) {
  const Parameter* parameter = form.parameterOf(argument);
  const Record* record = parameter != nullptr ? parameter->type->target().record : nullptr;
  if (record == nullptr || argument.crossing.sort != Sort::Object || argument.crossing.asType ||
      argument.crossing.carrier || !builder.inputs.bindsMembersOf(*record)) {
    return {};
  }
  const bool isItself = argument.crossing.java == builder.javaOf(*record);
  return isItself || form.style.isConvenient ? Slot{record, !isItself} : Slot{};
}

/// Overloads that have one name, and differ only in the classes of objects.
class Rivals {
 public:
  Rivals(PlanBuilder& builder, ConversionFamily& conversions, std::vector<Overload> overloads)
      : builder_(&builder), conversions_(&conversions), overloads_(std::move(overloads)) {}

  void breakTies(MemberScope& scope) {
    std::set<Call> seen;
    const size_t count = overloads_.size();
    for (size_t one = 0; one < count; ++one) {
      for (size_t other = 0; other < one; ++other) {
        for (const Call& call : callsOfBoth(overloads_[one], overloads_[other])) {
          if (overloads_.size() - count < kMostAddedOverloads && seen.insert(call).second) {
            settle(call, count, scope);
          }
        }
      }
    }
  }

 private:
  [[nodiscard]] Fit fitOf(const Record* argument, const Slot& slot) const {
    if (argument == slot.record) return Fit::Exact;
    if (Hierarchy::isBaseOf(*slot.record, *argument)) return Fit::Base;
    Fit fit = Fit::None;
    if (!slot.isLike) return fit;
    for (const auto& source : conversions_->sourcesOf(*builder_, *slot.record)) {
      if (Hierarchy::isBaseOf(*source.record, *argument)) {
        fit = std::min(fit, source.needsRvalue ? Fit::Moved : Fit::Converted);
      }
    }
    return fit;
  }

  /// The most general classes that both take.
  [[nodiscard]] std::vector<const Record*> takenByBoth(const Slot& one, const Slot& other) const {
    std::vector<const Record*> classes;
    const auto consider = [&](const Record* record) {
      if (fitOf(record, one) != Fit::None && fitOf(record, other) != Fit::None &&
          std::ranges::count(classes, record) == 0) {
        classes.push_back(record);
      }
    };
    for (const Slot& slot : {one, other}) {
      consider(slot.record);
      if (!slot.isLike) continue;
      for (const auto& source : conversions_->sourcesOf(*builder_, *slot.record)) {
        consider(source.record);
      }
    }
    return classes;
  }

  [[nodiscard]] std::vector<Call> callsOfBoth(const Overload& one, const Overload& other) const {
    std::vector<Call> calls{{}};
    for (size_t i = 0; i < one.slots.size() && !calls.empty(); ++i) {
      std::vector<Call> longer;
      for (const Record* record : takenByBoth(one.slots[i], other.slots[i])) {
        for (size_t at = 0; at < calls.size() && longer.size() < kMostCallsOfPair; ++at) {
          longer.emplace_back(calls[at]).push_back(record);
        }
      }
      calls = std::move(longer);
    }
    return calls;
  }

  [[nodiscard]] bool takes(const Overload& overload, const Call& call) const {
    return std::ranges::equal(call, overload.slots, [&](const Record* argument, const Slot& slot) {
      return fitOf(argument, slot) != Fit::None;
    });
  }

  /// In Java. One `…Like` never extends another.
  [[nodiscard]] bool isAsSpecific(const Overload& one, const Overload& other) const {
    return std::ranges::equal(one.slots, other.slots, [&](const Slot& own, const Slot& wider) {
      return own == wider || (!own.isLike && fitOf(own.record, wider) != Fit::None);
    });
  }

  /// In C++, where Java's objects are lvalues: it moves from one only if nothing else will do.
  [[nodiscard]] bool isBetter(const Overload& one, const Overload& other, const Call& call) const {
    bool wins = false;
    bool loses = false;
    bool moves = false;
    bool otherMoves = false;
    for (size_t i = 0; i < call.size(); ++i) {
      const Fit fit = fitOf(call[i], one.slots[i]);
      const Fit otherFit = fitOf(call[i], other.slots[i]);
      const Record* own = one.slots[i].record;
      const Record* rival = other.slots[i].record;
      const bool areBases = fit == Fit::Base && otherFit == Fit::Base && own != rival;
      wins = wins || fit < otherFit || (areBases && Hierarchy::isBaseOf(*rival, *own));
      loses = loses || fit > otherFit || (areBases && Hierarchy::isBaseOf(*own, *rival));
      moves = moves || fit == Fit::Moved;
      otherMoves = otherMoves || otherFit == Fit::Moved;
    }
    return moves != otherMoves ? otherMoves : wins && !loses;
  }

  /// The first `declared` overloads are those that were there before any was added.
  void settle(const Call& call, size_t declared, MemberScope& scope) {
    std::vector<const Overload*> viable;
    for (const Overload& overload : overloads_) {
      if (takes(overload, call)) viable.push_back(&overload);
    }
    const auto bestBy = [&](auto prefers) {
      const auto best = std::ranges::find_if(viable, [&](const Overload* one) {
        return std::ranges::all_of(viable, [&](auto* other) { return prefers(*one, *other); });
      });
      return best == viable.end() ? nullptr : *best;
    };
    if (bestBy([&](auto& one, auto& other) { return isAsSpecific(one, other); }) != nullptr) return;
    std::erase_if(viable, [&](auto* overload) { return overload >= overloads_.data() + declared; });
    const Overload* best = bestBy([&](const Overload& one, const Overload& other) {
      // A function's plain form and its convenient one are the same to C++.
      const bool areOne =
          std::ranges::equal(one.slots, other.slots, {}, &Slot::record, &Slot::record);
      return areOne || isBetter(one, other, call);
    });
    if (best != nullptr) add(*best, call, scope);
  }

  void add(const Overload& best, const Call& call, MemberScope& scope) {
    Group group = scope.groups[best.group];
    for (Form& form : group.forms) {
      form.style.breaksTie = true;
      auto record = call.begin();
      for (Argument& argument : form.arguments) {
        if (slotOf(*builder_, form, argument).record == nullptr) continue;
        Crossing& crossing = argument.crossing;
        const JavaType java = builder_->javaOf(**record++);
        if (java != crossing.java) crossing.asType = std::exchange(crossing.java, java);
      }
    }
    group.identity += " for " + group.form().erasure();
    Overload added{scope.groups.size(), {}};
    for (const Record* record : call) added.slots.push_back({record});
    scope.groups.push_back(std::move(group));
    overloads_.push_back(std::move(added));
  }

  PlanBuilder* builder_;
  ConversionFamily* conversions_;
  std::vector<Overload> overloads_;
};

}  // namespace

void breakConversionTies(PlanBuilder& builder, ConversionFamily& conversions, MemberScope& scope) {
  std::map<std::string, std::vector<Overload>> byShape;
  std::set<std::string> withLikes;
  for (size_t index = 0; index < scope.groups.size(); ++index) {
    const Group& group = scope.groups[index];
    std::string shape = group.operation().name + (group.twinOf ? "Bytes" : "");
    if (isInferred(group)) shape += " inferred";  // it has no say in the others' ties
    Overload overload{index, {}};
    for (const Argument& argument : group.form().arguments) {
      const Slot slot = slotOf(builder, group.form(), argument);
      shape += ',' + (slot.record != nullptr ? "" : argument.crossing.java.erasure().qualified());
      if (slot.record != nullptr) overload.slots.push_back(slot);
    }
    if (std::ranges::any_of(overload.slots, &Slot::isLike)) withLikes.insert(shape);
    // Of those with one Java signature, the first has the name.
    std::vector<Overload>& rivals = byShape[shape];
    if (std::ranges::count(rivals, overload.slots, &Overload::slots) == 0) {
      rivals.push_back(std::move(overload));
    }
  }
  for (const std::string& shape : withLikes) {
    Rivals(builder, conversions, std::move(byShape[shape])).breakTies(scope);
  }
}

}  // namespace cxxtract
