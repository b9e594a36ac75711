// Types of our own, given to a template to see what it asks of them.
#pragma once

#include <vector>

#include "extractor/parse/snippets.h"

namespace cxxtract {

class StandIns {
 public:
  StandIns(TranslationUnit& unit, Snippets& snippets);

  /// A class with no members. That a template accepts it shows that it accepts anything.
  [[nodiscard]] clang::QualType blank() const { return blank_; }

  /// A new class that can be called with any arguments, and whose result converts to any type.
  /// Clang specialises it for each use, in a constraint or a body. Null before C++11.
  clang::QualType newSpy();

  struct Call {
    std::vector<clang::QualType> parameters;
    clang::QualType result;  // null unless the uses agree on one
  };
  /// Each distinct way in which a spy has been called. Unless `isStated`, by a constraint, a number
  /// is passed by value though it was a variable.
  std::vector<Call> callsTo(clang::QualType spy, bool isStated);

  /// `std::function<result(parameters)>`; or null.
  clang::QualType functionOf(clang::QualType result,
                             const std::vector<clang::QualType>& parameters);

 private:
  TranslationUnit& unit_;
  Snippets& snippets_;
  clang::QualType blank_;
  size_t spies_ = 0;
  bool hasFunctional_ = false;
};

}  // namespace cxxtract
