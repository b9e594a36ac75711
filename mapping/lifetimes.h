// Who keeps what alive, from the user's rule, attributes, the inline body, and then the types.
#pragma once

#include <string>
#include <vector>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

struct Lifetimes {
  std::vector<JavaCode> ofMethod;
  std::vector<std::vector<JavaCode>> ofArguments;
  std::vector<std::string> guesses;  // in sentences
};

/// `facts` are those of the form's stub, or null. `names` are those of the Java parameters.
Lifetimes lifetimesOf(PlanBuilder& builder, const Form& form, const StubFacts* facts,
                      const std::vector<std::string>& names);

/// The symbol of the function that a rule names as `free`; empty if it names none.
std::string freeSymbol(PlanBuilder& builder, const Rule& rule);

/// Whether a reference parameter's own address may be kept, where Java passes a mere value.
bool mayKeepAddress(PlanBuilder& builder, const Operation& operation, size_t parameter);

}  // namespace cxxtract
