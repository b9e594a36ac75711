#include "reader/flow/summarise.h"

#include <algorithm>

namespace cxxtract::reader {
namespace {

using Kind = Node::Kind;

// Beyond these numbers of places, a summary forgets which fields, and then which offsets.
constexpr size_t kManyPlaces = 32;
constexpr size_t kMostPlaces = 128;

constexpr std::uint16_t kFurtherAllocations = Summary::kAllocations - 1;

template <class Change>
void mergePlaces(Summary& summary, Change change) {
  for (const auto& [place, pointers] : std::exchange(summary.stores, {})) {
    llvm::append_range(summary.stores[change(place)], pointers);
  }
}

void limitPlaces(Summary& summary) {
  if (summary.stores.size() > kManyPlaces) {
    mergePlaces(summary, [](Pointer place) {
      if (place.is(Kind::Deep)) {
        place.node.index = Node::kAnyField;
      }
      return place.is(Kind::Argument) ? place : blurred(place);
    });
  }
  if (summary.stores.size() > kMostPlaces) {
    mergePlaces(summary, [](Pointer place) {
      return Pointer{place.is(Kind::Field) ? fieldNode(place.node.word) : place.node};
    });
  }
  for (auto& [place, pointers] : summary.stores) {
    tidy(pointers);
  }
}

class Summariser {
 public:
  Summariser(const Values& values, const Memory& memory) : values_(values), memory_(memory) {}

  Summary summarise(const std::array<Value, 2>& results) {
    numberAllocations(results);
    Summary summary{.results = {pointersOf(results[0]), pointersOf(results[1])},
                    .sought = memory_.sought()};
    for (const auto& [node, contents] : memory_.contents()) {
      if (!node.isObject() || names_.contains(node)) {
        addStores(node.isObject() ? names_.at(node) : node, contents, summary);
      }
    }
    limitPlaces(summary);
    for (const Node node : memory_.lost()) {
      // What is lost takes with it all that it leads to.
      if (node.is(Kind::Argument) ||
          (node.isSymbolic() && !memory_.isLost(argumentNode(node.word)))) {
        summary.lost.push_back({node});
      } else if (names_.contains(node)) {
        summary.lost.push_back({names_.at(node)});
      }
    }
    tidy(summary.lost);
    llvm::copy_if(values_[memory_.freed()], std::back_inserter(summary.freed),
                  [](Pointer pointer) { return pointer.node.isSymbolic() && !pointer.isVague; });
    return summary;
  }

 private:
  /// What is lost already is not worth a guess.
  [[nodiscard]] bool isDropped(Pointer pointer) const {
    return pointer.is(Kind::Frame) ||
           ((pointer.isVague || pointer.is(Kind::Deep)) && memory_.isLost(pointer.node));
  }

  template <class Visit>
  void forEachHeld(Node node, Visit visit) const {
    if (const auto found = memory_.contents().find(node); found != memory_.contents().end()) {
      for (const auto& [place, value] : found->second.cells) {
        llvm::for_each(values_[value], visit);
      }
    }
  }

  /// Only those that outlive the call, and first the result and the way to each kept argument.
  void numberAllocations(const std::array<Value, 2>& results) {
    std::vector<Node> lasting;
    std::map<Node, Node> holders;
    const auto addFrom = [&](Node holder) {
      return [&, holder](Pointer pointer) {
        if (pointer.is(Kind::Heap) && !isDropped(pointer) &&
            holders.emplace(pointer.node, holder).second) {
          lasting.push_back(pointer.node);
        }
      };
    };
    llvm::for_each(values_[results[0]], addFrom({}));
    llvm::for_each(lasting, [&](Node node) { number(node); });
    for (const auto& [node, contents] : memory_.contents()) {
      if (!node.isObject()) {
        forEachHeld(node, addFrom(node));
      }
    }
    llvm::for_each(values_[results[1]], addFrom({}));
    for (size_t at = 0; at < lasting.size(); ++at) {
      forEachHeld(lasting[at], addFrom(lasting[at]));
    }
    for (const Node node : lasting) {
      forEachHeld(node, [&](Pointer held) {
        if (held.is(Kind::Argument) && !held.isVague) {
          for (Node way = node; way.is(Kind::Heap); way = holders.at(way)) {
            number(way);
          }
        }
      });
    }
    llvm::for_each(lasting, [&](Node node) { number(node); });
  }

  void number(Node allocation) {
    Node name = allocation;
    name.index = std::min<size_t>(names_.size(), kFurtherAllocations);
    names_.emplace(allocation, name);
  }

  [[nodiscard]] Pointers pointersOf(Value value) const {
    Pointers pointers(values_[value]);
    for (Pointer& pointer : pointers) {
      if (isDropped(pointer)) {
        pointer = vague(kUnknown);
      } else if (pointer.is(Kind::Heap)) {
        pointer.node = names_.at(pointer.node);
        pointer.isVague |= pointer.node.index == kFurtherAllocations;
      } else if (pointer.is(Kind::Local)) {
        pointer = {{Kind::Local}, Pointer::Form::Somewhere, 0, pointer.isVague};
      } else if (pointer.is(Kind::Table)) {
        pointer = kNumber;
      }
    }
    tidy(pointers);
    return pointers;
  }

  void addStores(Node node, const Memory::Contents& contents, Summary& summary) const {
    const bool isNobodys = node.is(Kind::Global) || node.is(Kind::Unknown);
    for (const auto& [place, value] : contents.cells) {
      for (const Pointer pointer : pointersOf(value)) {
        if (isNobodys ? pointer.node.isSymbolic() || pointer.node.isObject() : pointer != kNumber) {
          summary.stores[{node, place.form, place.offset}].push_back(pointer);
        }
      }
    }
  }

  const Values& values_;
  const Memory& memory_;
  std::map<Node, Node> names_;
};

}  // namespace

Summary summarise(const Values& values, const Memory& memory, const std::array<Value, 2>& results) {
  return Summariser(values, memory).summarise(results);
}

}  // namespace cxxtract::reader
