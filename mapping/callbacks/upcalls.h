// One call from C++ to Java: arguments cross as results do, and the result as an argument.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/form.h"

namespace cxxtract {

struct UpcallForm {
  /// An offered declaration: a function of the target, the method's number and the arguments.
  std::string thunk;
  std::vector<std::string> dependencies;
  JavaMethod method;      // with no name, modifiers or body
  at::Upcall annotation;  // with no virtuals and no functional interface
  bool hasNarrowText = false;

  [[nodiscard]] JavaMethod annotatedWith(const at::Upcall& completed) const;
};

/// With `shape`, a form of the same parameters, the Java types are that form's or there is none.
std::optional<UpcallForm> upcallOf(PlanBuilder& builder, const Operation& operation,
                                   const Form* shape = nullptr);

/// The same thunk with bytes for narrow text, if there is any.
std::optional<UpcallForm> bytesTwinOf(PlanBuilder& builder, const Operation& operation,
                                      const UpcallForm& upcall);

/// `int a0, float a1`, for a function that passes its arguments to a thunk.
std::vector<std::string> declaredParameters(const PlanBuilder& builder, const Operation& operation);
std::vector<std::string> passedArguments(const PlanBuilder& builder, const Operation& operation);

/// `thunk(target, method, arguments...)`.
std::string thunkCall(const PlanBuilder& builder, const Operation& operation,
                      const UpcallForm& upcall, const std::string& target, size_t method = 0);

/// Offers a declaration, named for its code, in which `@name` stands for that name.
std::string offerDeclaration(PlanBuilder& builder, const std::string& stem, const std::string& code,
                             std::vector<std::string> needs = {},
                             std::set<std::string> includes = {});

}  // namespace cxxtract
