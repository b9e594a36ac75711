// toString() from operator<<.
#ifndef CXXTRACT_PRINTING_H
#define CXXTRACT_PRINTING_H

#include <sstream>
#include <string>

namespace cxxtract {

template <class Printer>
std::string printed(const Printer& print) {
  std::ostringstream stream;
  print(stream);
  return stream.str();
}

}  // namespace cxxtract

#endif
