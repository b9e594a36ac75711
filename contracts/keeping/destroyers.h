// The functions of a library that end an object, judging by their names and their neighbours.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "contracts/words/guess.h"
#include "model/api.h"

namespace cxxtract {

class Destroyers {
 public:
  explicit Destroyers(const Api& api);

  /// Whether a function ends the object that it takes last.
  [[nodiscard]] Guess destroysLast(const Function& function) const;

  /// Whether it takes back what its receiver or first handle has handed out.
  [[nodiscard]] bool returnsToMaker(const Function& function) const;

  /// Whether some function destroys objects of this class.
  [[nodiscard]] bool hasDestroyer(const Record& record) const { return makers_.contains(&record); }

  /// Whether objects of this class may be meant to end themselves, as by a count of references.
  [[nodiscard]] bool mayEndItself(const Record& record) const;

  /// Whether a C++ function is named as a factory of this class, or of one derived from it.
  [[nodiscard]] bool hasFactory(const Record& record) const {
    return madeByFactory_.contains(&record);
  }

  /// The classes through which objects of this one are destroyed, as a body is through its world.
  [[nodiscard]] std::vector<const Record*> makersOf(const Record& record) const;

 private:
  void survey(const Function& function);
  void surveyFactory(const Function& function);
  [[nodiscard]] bool isCounted(const Record& record) const;

  std::set<const Record*> counted_;
  std::set<const Record*> madeByFactory_;
  std::map<const Record*, std::set<const Record*>> products_;  // by their maker
  std::unordered_map<const Record*, std::vector<const Record*>> makers_;
};

/// Whether a function's name says that it gives up this parameter, and not some part of it.
bool namesEndOf(const Function& function, const Parameter& parameter);

}  // namespace cxxtract
