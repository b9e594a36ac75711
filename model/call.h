// A call that Java can make, as far as its contract depends on it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "model/api.h"

namespace cxxtract {

/// How a value crosses between the languages.
enum class Sort : std::uint8_t {
  Value,      // copied whole; nothing points at it
  Text,       // a pointer to code units
  Buffer,     // an array, a view or a MemorySegment
  Reference,  // a Ref
  Object,     // a bound class
  Carried,    // through a carrier
  Callback,
};

/// What is declared, which is the same for every Java form. A view of data that lies elsewhere.
struct Signature {
  enum class Kind : std::uint8_t { Call, Construct, Read, Write };

  Kind kind = Kind::Call;
  std::string_view name;
  const Declaration* declaration = nullptr;  // null for a call that the tool made up
  const Function* function = nullptr;        // the same, when it is one
  const Type* receiver = nullptr;            // a reference; null for a static
  bool isReceiverAParameter = false;         // the first of a free function
  std::span<const Parameter> parameters;     // without that one
  const Type* result = nullptr;
  const Field* arrayField = nullptr;  // the pointer that it reads as an array
};

/// One Java form of a signature.
struct Call {
  struct Argument {
    size_t parameter = 0;
    Sort sort = Sort::Value;
    bool isSizedText = false;
  };

  Signature signature;
  /// Without those that take their defaults, and the ends of ranges of text.
  std::vector<Argument> arguments;
  Sort resultSort = Sort::Value;
  const Type* resultType = nullptr;  // as Java gets it: a reference, for an object in a field
  bool readsInPlace = false;         // the binder ties such a field to its object by itself
  /// Whether Java can delete an object of a class. It is asked only of those that come back.
  std::function<bool(const Record&)> canDelete;
  bool statesLifetimes = false;  // the tool wrote the code, so there is nothing to find out
};

}  // namespace cxxtract
