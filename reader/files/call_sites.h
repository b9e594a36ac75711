// Reads a function's exception table, which GCC and Clang write alike for every file format.
#pragma once

#include <vector>

#include "reader/code/image.h"

namespace cxxtract::reader {

class CallSites {
 public:
  /// Gives whether the table is whole.
  bool read(const Image& image, Address table, Address function);

  /// 0 if an exception from the call leaves the function.
  [[nodiscard]] Address padOf(Address call) const;

  [[nodiscard]] bool areWithin(Extent function) const;

 private:
  struct Site {
    Extent calls;
    Address pad = 0;
  };

  std::vector<Site> sites_;
};

}  // namespace cxxtract::reader
