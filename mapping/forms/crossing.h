// How a value of one C++ type crosses between the languages. A type family answers for its types.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/api.h"
#include "model/call.h"
#include "model/java.h"
#include "model/type_queries.h"

namespace cxxtract {

class PlanBuilder;

/// Which of a function's Java forms is being made.
struct FormStyle {
  bool asBytes = false;       // the twin with byte[] for narrow text
  bool isAlternate = false;   // the second overload for pointers: MemorySegment for an array
  bool isConvenient = false;  // takes what converts implicitly
  bool makesStrings = false;  // and text for the library's own string class
  bool takesArrays = false;   // Java's arrays for vectors of numbers, and for `void*`
  bool givesBytes = false;    // the twin with byte[] for a vector of bytes that comes back
  bool isMoving = false;      // by-value objects are moved, since a copy did not compile
  bool holdsStrings = false;  // those made for the call are objects of Java's, since C++ keeps one
  bool splitsRanges = false;  // the second overload for `first, last`: two texts
  bool breaksTie = false;     // takes narrower classes, for which Java would find no best overload

  /// Whether it only spares a conversion or a cast, so that any other form may have its name.
  [[nodiscard]] bool isShortcut() const { return isConvenient || breaksTie; }

  auto operator<=>(const FormStyle&) const = default;
};

struct TypeUse {
  enum class Role : std::uint8_t {
    Parameter,
    Result,
    Memory,  // a field or an element, which the binder reads where it lies
  };

  Role role = Role::Parameter;
  FormStyle style;
  bool isCounted = false;  // another parameter, or a rule, gives its length
  /// A parameter whose address may be kept, so that a temporary in the stub will not do; or a
  /// result that may point into such a temporary.
  bool outlivesTemporaries = false;
  const Declaration* declaration = nullptr;
  const Function* function = nullptr;  // whose parameter it is
  std::string name;                    // of the parameter or field
  std::string typedefName;
  std::vector<std::string> callbackParameterNames;

  [[nodiscard]] bool is(Role other) const { return role == other; }
  /// For a type inside this one.
  [[nodiscard]] TypeUse nested(Role inner) const {
    return {.role = inner, .style = {.asBytes = style.asBytes}, .declaration = declaration};
  }
};

struct Crossing {
  Sort sort = Sort::Value;
  JavaType java;
  CppShape as;  // the value of @As
  bool isAsImplied = false;
  std::optional<JavaType> asType;        // the `type` of @As
  std::optional<JavaClassName> carrier;  // the `carrier` of @As
  Annotations annotations;

  /// For a parameter, the argument made from the slot `@value`. For a result, the slot made from
  /// the C++ expression `@value`, perhaps in the memory at `@result`.
  std::string code;
  bool isAddress = false;   // a parameter's slot is a `void*`
  bool isDirect = false;    // the slot is the C value itself, so no stub is needed
  bool isInMemory = false;  // the binder can read it from a field, or as a parameter write it
  std::set<std::string> includes;
  std::vector<std::string> needs;  // declarations that `code` uses
  /// Offered pieces that must compile and link for it to work, such as a destructor's stub.
  std::vector<std::string> dependencies;

  bool hasAlternate = false;   // it may differ in the alternate style, whatever its sort
  bool hasNarrowText = false;  // it differs in the bytes twin
  /// Among overloads that collapse in Java, the least in total keeps the name.
  int distance = 0;
  std::string note;  // for the Javadoc; `@value` is the parameter's name
};

using Family = std::optional<Crossing>(PlanBuilder& builder, const Type& type, const TypeUse& use);

/// Asks each family in turn.
Family crossingOf;

/// The @As that a crossing needs, if any, and its other annotations.
Annotations annotationsOf(const Crossing& crossing);

/// The `const T&` of an @As: `base`, with this type's constness and its `*`, `&` or `&&`.
CppShape shapeOf(const Type& type, const CppShape& base = CppShape::Base::Object);

/// A parameter or result that is the address of what Java sees, with the stub's code for it.
Crossing addressCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use);

/// Casts the slot `@value` to a type.
std::string castTo(const PlanBuilder& builder, const Type& type);

/// Makes a slot of the scalar or pointer `@value`.
std::string scalarOut(const PlanBuilder& builder, const Type& type);

}  // namespace cxxtract
