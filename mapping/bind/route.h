// How a form reaches native code, now that the facts are in.
#pragma once

#include <string>
#include <variant>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

struct Route {
  Form form;
  Via via{};
  std::string symbol;  // empty for a field and for Java code
  bool isStub = false;
  const StubFacts* facts = nullptr;
  const CodeFacts* code = nullptr;  // null if its code has not been read
  std::string twin;  // a stub that does the same, and is read in place of this one; or empty
};

/// Offers the form's stub if it needs one, but does not yet put it in the plan.
std::variant<Route, Skip> routeOf(PlanBuilder& builder, const Form& form);

/// The pieces that a form with a stub stands or falls with.
std::vector<std::string> piecesOf(PlanBuilder& builder, const Form& form);

/// Puts the route's pieces and symbols in the plan.
void useRoute(PlanBuilder& builder, const Route& route);

}  // namespace cxxtract
