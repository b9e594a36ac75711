// The stub of a form.
#pragma once

#include <string>

#include "mapping/forms/form.h"

namespace cxxtract {

/// `expression` is one of the operation's. Returns the name of the piece, which is only offered.
std::string offerStub(PlanBuilder& builder, const Form& form, const std::string& expression);

}  // namespace cxxtract
