#include "reader/pointers/pointer.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <functional>

#include "reader/code/image.h"

namespace cxxtract::reader {
namespace {

using Form = Pointer::Form;
using Kind = Node::Kind;

constexpr size_t kMostOffsets = 3;
constexpr size_t kMostFields = 6;
constexpr size_t kMostAddresses = 8;

void sortUniquely(Pointers& pointers) {
  if (!std::ranges::is_sorted(pointers)) {
    std::ranges::sort(pointers);
  }
  // Of a vague pointer and a sure one, the sure one comes first, and stays.
  pointers.erase(llvm::unique(pointers, [](Pointer a, Pointer b) { return vague(a) == vague(b); }),
                 pointers.end());
}

/// Calls `visit` with each run of neighbours that are `alike` to its first.
template <class Alike, class Visit>
void forEachRun(llvm::MutableArrayRef<Pointer> rest, Alike alike, Visit visit) {
  while (!rest.empty()) {
    const Pointer first = rest.front();
    const auto run = rest.take_while([&](const Pointer& other) { return alike(first, other); });
    visit(run);
    rest = rest.drop_front(run.size());
  }
}

bool mergeFields(llvm::MutableArrayRef<Pointer> run) {
  const bool hasFields = run[0].is(Kind::Field) || run[0].is(Kind::Deep);
  if (!hasFields || run.front().node == run.back().node ||
      (run.size() <= kMostFields && run.back().node.index != Node::kAnyField)) {
    return false;
  }
  for (Pointer& pointer : run) {
    pointer.node.index = Node::kAnyField;
  }
  return true;
}

bool mergeOffsets(llvm::MutableArrayRef<Pointer> run) {
  if (run.size() == 1) {
    return false;
  }
  if (run[0].is(Kind::Table)) {
    return false;
  }
  if (run[0].is(Kind::Image)) {
    if (run.size() > kMostAddresses) {
      llvm::transform(run, run.begin(), blurred);
    }
    return run.size() > kMostAddresses;
  }
  if (run[0].form != Form::Somewhere && run.size() <= kMostOffsets) {
    return false;
  }
  const std::int32_t lowest = std::ranges::min(run, {}, &Pointer::offset).offset;
  llvm::fill(run, Pointer{run[0].node, Form::Somewhere, run[0].is(Kind::Frame) ? lowest : 0,
                          llvm::all_of(run, std::mem_fn(&Pointer::isVague))});
  return true;
}

}  // namespace

Pointer shifted(Pointer pointer, std::int32_t by) {
  const std::int64_t offset = std::int64_t{pointer.offset} + by;
  if (by == 0) {
    return pointer;
  }
  if (pointer.is(Kind::Image)) {
    const bool isInside = offset > 0 && std::max(offset, offset - by) < kFirstImport;
    pointer.offset = static_cast<std::int32_t>(offset);
    return isInside ? pointer : blurred(pointer);
  }
  if (pointer.is(Kind::Table) || !(pointer.isExact() || (pointer.is(Kind::Frame) && by < 0))) {
    return blurred(pointer);
  }
  if (std::abs(offset) >= -kWholeFrame.offset) {
    return pointer.is(Kind::Frame) ? kWholeFrame : blurred(pointer);
  }
  return {pointer.node, pointer.form, static_cast<std::int32_t>(offset), pointer.isVague};
}

Pointer blurred(Pointer pointer) {
  if (pointer.is(Kind::Image)) {
    return {(pointer.node.isInertData() ? kInert : kGlobal).node, Form::Somewhere, 0,
            pointer.isVague};
  }
  if (pointer.is(Kind::Table)) {
    return kNumber;
  }
  return pointer.isExact() ? Pointer{pointer.node, Form::Somewhere,
                                     pointer.is(Kind::Frame) ? pointer.offset : 0, pointer.isVague}
                           : pointer;
}

Pointer behind(Pointer pointer) {
  if (!pointer.is(Kind::Argument)) {
    return {
        {Kind::Deep, pointer.node.word, pointer.node.index}, Form::Somewhere, 0, pointer.isVague};
  }
  const bool isKnown = pointer.isExact() && pointer.offset >= 0 && pointer.offset < Node::kAnyField;
  return {fieldNode(pointer.node.word, isKnown ? pointer.offset : Node::kAnyField), Form::Exact, 0,
          pointer.isVague};
}

void tidy(Pointers& pointers) {
  if (pointers.size() < 2) {
    return;
  }
  const auto merge = [&](auto alike, auto mergeRun) {
    bool changed = false;
    forEachRun(pointers, alike, [&](auto run) { changed |= mergeRun(run); });
    if (changed) {
      sortUniquely(pointers);
    }
  };
  sortUniquely(pointers);
  merge([](Pointer a, Pointer b) { return a.is(b.node.kind) && a.node.word == b.node.word; },
        mergeFields);
  merge([](Pointer a, Pointer b) { return a.node == b.node; }, mergeOffsets);
  const bool hasGlobal = llvm::is_contained(pointers, kGlobal);
  const bool hasInert = llvm::any_of(pointers, [](Pointer one) { return one.is(Kind::Inert); });
  llvm::erase_if(pointers, [&](Pointer pointer) {
    return pointer.is(Kind::Image) && (hasGlobal || (hasInert && pointer.node.isInertData()));
  });
}

}  // namespace cxxtract::reader
