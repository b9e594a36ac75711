// Streams over text in memory, for the kinds that Java's own streams cannot stand for.
#ifndef CXXTRACT_STANDARD_TEXT_STREAMS_H
#define CXXTRACT_STANDARD_TEXT_STREAMS_H

#include <sstream>
#include <string>

#include "cxxtract/standard/preconditions.h"

namespace cxxtract {

// It reads from the start of the text, and writes at its end.
template <class Char>
std::basic_stringstream<Char>* open_text(const std::basic_string<Char>& text = {}) {
  return new std::basic_stringstream<Char>(
      text, std::ios_base::in | std::ios_base::out | std::ios_base::ate);
}

template <class Char>
std::basic_string<Char> text_of(const std::basic_ios<Char>& stream) {
  const auto* buffer = dynamic_cast<const std::basic_stringbuf<Char>*>(stream.rdbuf());
  require(buffer != nullptr, "this stream is not over text in memory");
  return buffer->str();
}

}  // namespace cxxtract

#endif
