// A carrier: an internal class whose calls take a C++ type apart and put it together.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>
#include "mapping/forms/form.h"

namespace cxxtract {

struct CarrierCall {
  /// With no receiver it is called on the prototype. A Construct gives a new carrier.
  Operation operation;
  /// Where the family's interface has a type parameter, so that a primitive is boxed.
  std::set<size_t> genericParameters;
  bool hasGenericResult = false;
  /// What cannot be bound without it. Any other call is left out if it does not compile.
  bool isNeededToPassIn = false;
  bool isNeededToGetOut = false;
  /// What the family's interface expects, boxed. A call with other types is left out.
  std::map<size_t, std::optional<JavaType>> parameterTypes;  // none if no type will do
  std::optional<JavaType> resultType;
  bool isAlternate = false;
  /// The result is a reference, which is const only if the receiver is.
  bool followsConstness = false;
};

struct CarrierDesign {
  JavaType java;                   // what users see: `List<Integer>`
  std::vector<JavaType> families;  // what the carrier extends: `Sequence<Integer>`
  /// Whether Java's object can be changed. If not, `T&` and `T*` are a Ref of it.
  bool isMutable = false;
  bool hasNarrowText = false;
  bool isVector = false;  // of three pointers, which the binder reads
  std::vector<CarrierCall> calls;
  std::vector<JavaMethod> methods;  // default methods, for what the family cannot know
  /// Those methods name calls, so a call that is left out has to stay as one that throws.
  bool callsByName = false;
};

struct Carrier {
  JavaClassName name;
  const Record* record = nullptr;
  std::optional<CarrierDesign> design;
  std::vector<std::vector<Form>> forms;  // for each call; none if Java cannot make it
};

}  // namespace cxxtract
