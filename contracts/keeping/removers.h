// Pairs of functions of which one undoes the other, as `removeSink` does `addSink`.
#pragma once

#include <map>
#include <string>

#include "model/api.h"

namespace cxxtract {

class Removers {
 public:
  explicit Removers(const Api& api);

  /// The function that takes out again what `adder` is given as an object of this class; or null.
  [[nodiscard]] const Function* removerOf(const Function& adder, const Record& given) const;

 private:
  std::multimap<std::string, const Function*> byAdder_;  // by the words of that one's name
};

/// Whether it has the name of a remover, and takes nothing but its subject and one object. With a
/// key besides, nothing would show which of several keeps it ends.
bool isRemover(const Function& function);

}  // namespace cxxtract
