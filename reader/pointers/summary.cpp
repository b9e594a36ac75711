#include "reader/pointers/summary.h"

#include <llvm/ADT/STLExtras.h>

namespace cxxtract::reader {
namespace {

void add(Pointers& pointers, const Pointers& more) {
  llvm::append_range(pointers, more);
  tidy(pointers);
}

}  // namespace

void Summary::include(const Summary& other) {
  for (const auto& [place, pointers] : other.stores) {
    add(stores[place], pointers);
  }
  add(lost, other.lost);
  add(freed, other.freed);
  add(results[0], other.results[0]);
  add(results[1], other.results[1]);
  sought.insert(other.sought.begin(), other.sought.end());
  changedRegisters |= other.changedRegisters;
  testedWords |= other.testedWords;
  returns |= other.returns;
  isFromMachineCode |= other.isFromMachineCode;
}

Summary unknownSummary(const Convention& convention) {
  Summary summary{.results = {{{kUnknown}, {kUnknown}}}};
  for (unsigned word = 0; word < convention.argumentRegisters.size(); ++word) {
    summary.lost.push_back({argumentNode(word)});
  }
  summary.lost.push_back({argumentNode(kStackWords)});
  return summary;
}

}  // namespace cxxtract::reader
