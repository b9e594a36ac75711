#include "reader/flow/call_site.h"

#include <bit>

namespace cxxtract::reader {
namespace {

using Kind = Node::Kind;

// A pointer that a callee moves through the frame, as in `*end++ = x`, would never come to rest.
constexpr int kMostRounds = 10;

bool mentions(const Summary& summary, unsigned word) {
  const auto isOfWord = [&](Pointer one) { return one.node.isSymbolic() && one.node.word == word; };
  return llvm::any_of(summary.lost, isOfWord) || llvm::any_of(summary.results[0], isOfWord) ||
         llvm::any_of(summary.results[1], isOfWord) ||
         llvm::any_of(summary.stores, [&](const auto& store) {
           return isOfWord(store.first) || llvm::any_of(store.second, isOfWord);
         });
}

/// Says in the caller's terms what a summary says in the callee's.
class Binding {
 public:
  explicit Binding(const CallSite& site) : site_(site), values_(site.values) {}

  Value of(llvm::ArrayRef<Pointer> pointers) {
    Value value = kNull;
    for (const Pointer pointer : pointers) {
      value = values_.either(value, of(pointer));
    }
    return value;
  }

  Value of(Pointer pointer) {
    if (pointer.is(Kind::Local)) {
      return values_.of(vague(kUnknown));  // the callee's, and gone
    }
    if (pointer.is(Kind::Heap)) {
      pointer.node.index += site_.firstAllocation();
    }
    if (!pointer.node.isSymbolic()) {
      return values_.of(pointer);
    }
    const Value value = pointer.isVague ? values_.makeVague(of(pointer.node)) : of(pointer.node);
    if (pointer.form == Pointer::Form::Difference) {
      return values_.subtract(value, of(std::bit_cast<Node>(pointer.offset)));
    }
    return pointer.isExact() ? values_.shift(value, pointer.offset) : values_.blur(value);
  }

  /// What the callee uses as an address is one, even if the caller computed it from numbers.
  Value ofPlace(Pointer place) {
    const Value value = of(place);
    const bool mayBeIndex =
        place.is(Kind::Argument) ? !place.isExact() : place.node.index == Node::kAnyField;
    return !mayBeIndex && values_[value].equals(kNumber) ? values_.of(vague(kUnknown)) : value;
  }

  Value of(Node node) {
    const auto key = std::bit_cast<std::uint32_t>(node);
    if (const auto known = nodes_.find(key); known != nodes_.end()) {
      return known->second;
    }
    const Value value = bind(node);
    return nodes_[key] = value;
  }

 private:
  Value bind(Node node) {
    if (node.is(Kind::Argument)) {
      return site_.argument(node.word);
    }
    if (node.is(Kind::Deep)) {
      return site_.memory.reach(of(fieldNode(node.word, node.index)));
    }
    const Value object = of(argumentNode(node.word));
    return site_.memory.load(node.index == Node::kAnyField ? values_.blur(object)
                                                           : values_.shift(object, node.index));
  }

  const CallSite& site_;
  Values& values_;
  llvm::SmallDenseMap<std::uint32_t, Value, 16> nodes_;
};

}  // namespace

std::array<Value, 2> apply(const Summary& summary, const CallSite& site) {
  // A summary has no order, so the callee may have loaded what it had stored in the frame.
  for (int round = 0; round < kMostRounds; ++round) {
    const size_t version = site.memory.frameVersion();
    Binding binding(site);
    for (const auto& [place, pointers] : summary.stores) {
      site.memory.store(binding.ofPlace(place), binding.of(pointers), false);
    }
    site.memory.lose(binding.of(summary.lost));
    if (site.memory.frameVersion() == version) {
      site.memory.free(binding.of(summary.freed));
      for (const auto& [wanted, word] : summary.sought) {
        site.memory.seek(binding.of(wanted), binding.of(fieldNode(word)));
      }
      return {binding.of(summary.results[0]), binding.of(summary.results[1])};
    }
  }
  for (unsigned word = 0; word <= kStackWords; ++word) {
    if (mentions(summary, word)) {
      site.memory.lose(site.argument(word));
    }
  }
  return {site.values.of(vague(kUnknown)), site.values.of(vague(kUnknown))};
}

}  // namespace cxxtract::reader
