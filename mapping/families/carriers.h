// C++ types that Java sees as its own. A carrier is an internal class whose calls take such a type
// apart and put it together; its family's interface in the binder does the converting.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapping/forms/crossing.h"
#include "mapping/forms/operation.h"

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
  std::map<size_t, JavaCode> parameterTypes;
  JavaCode resultType;
  bool isAlternate = false;
  /// The result is a reference, which is const only if the receiver is.
  bool followsConstness = false;
};

struct CarrierDesign {
  JavaCode java;    // what users see: `List<Integer>`
  JavaCode family;  // what the carrier extends: `Sequence<Integer>`
  /// Whether Java's object can be changed. If not, `T&` and `T*` are a Ref of it.
  bool isMutable = false;
  bool hasNarrowText = false;
  std::vector<CarrierCall> calls;
  std::vector<JavaMethod> methods;  // default methods, for what the family cannot know
  /// Those methods name calls, so a call that is left out has to stay as one that throws.
  bool callsByName = false;
};

/// `inside` is the use of a type within the carried one, but for its role. `carrier` is the
/// carrier's own Java type.
using CarrierDesigner =
    std::function<std::optional<CarrierDesign>(const TypeUse& inside, const JavaCode& carrier)>;

/// How a class crosses through a carrier: by value, or by the pointer or reference that `type` is.
/// `design` may decline. It is asked once for each class and `variant`, and again for the bytes
/// twin.
std::optional<Crossing> carriedCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use,
                                        const CarrierDesigner& design,
                                        const std::string& variant = "");

}  // namespace cxxtract
