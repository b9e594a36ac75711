// One thing that Java can ask of C++: a call, a construction, a read or a write.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/api.h"
#include "model/java.h"

namespace cxxtract {

/// Where a field or a variable lies, for the binder to go straight to.
struct Place {
  std::uint64_t bitOffset = 0;
  std::optional<unsigned> bitWidth;
  std::string symbol;  // of a variable
  bool isMutable = false;
};

struct Operation {
  enum class Kind : std::uint8_t { Call, Construct, Allocate, Read, Write };

  /// In the order in which names are given.
  enum class Naming : std::uint8_t {
    Real,      // the header's
    Fixed,     // Java's own: toString, compareTo ... Dropped if a real one has it.
    Invented,  // gives way with an underscore
    Optional,  // a convenience: dropped if its name is taken, and not reported if it fails
  };

  Kind kind = Kind::Call;
  Naming naming = Naming::Real;
  std::string name;

  const Declaration* declaration = nullptr;  // for the report, the Javadoc and the rules
  const Function* function = nullptr;        // the same, when it is one
  std::optional<ReportKind> reportKind;      // none for one that the report leaves out
  bool isPartOfDeclaration = false;          // a setter, say: the declaration is bound without it
  std::string label;                         // names the stub; by default the declaration does

  const Type* receiver = nullptr;     // a reference; null for a static
  bool ignoresReceiver = false;       // an instance method in Java all the same, as in a carrier
  bool isReceiverAParameter = false;  // the first of a free function
  std::vector<Parameter> parameters;
  bool isVariadic = false;
  bool isVirtualCall = false;  // it reaches whichever overrider the receiver has
  const Type* result = nullptr;
  /// Makes the result an object of this class, whatever family its type has.
  std::optional<JavaClassName> resultClass;

  /// In C++, with `@self`, `@0`, `@1` ... and `@all` for the arguments. For Construct, the
  /// arguments of the constructor.
  std::string expression;
  std::string
      exactExpression;  // names the overload by its type, should the plain call be ambiguous
  std::set<std::string> includes;
  std::vector<std::string> needs;
  std::optional<Place> place;  // for Read and Write
  Parameter stored;            // for Read: the field or variable, with no type if it is no lvalue
  bool readsText = false;      // from an array of char
  const Field* arrayField = nullptr;  // the pointer that it reads as an array

  bool fillsFields = false;  // a constructor that Java can do itself, by setting each field
  bool isImplicitConversion = false;
  std::optional<JavaType> implements;  // an interface that the class gains by having it
  Annotations annotations;
  /// By parameter. With `statesLifetimes`, these and `annotations` say all and nothing is guessed.
  std::map<size_t, Annotations> parameterAnnotations;
  bool statesLifetimes = false;
  /// Takes any Java object for its one parameter, as `equals` does.
  bool takesObject = false;
  /// A `toString()` that only stands in for the header's, and so is not to throw.
  bool isDescription = false;
};

using OperationPtr = std::shared_ptr<const Operation>;

}  // namespace cxxtract
