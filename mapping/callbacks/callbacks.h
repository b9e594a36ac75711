// C++ calling Java: lambdas and subclasses. And exceptions as Java's exception classes.
#pragma once

#include "mapping/scope.h"

namespace cxxtract {

Family callbackFamily;
Family exceptionFamily;

/// After members are bound, and before their classes are added.
void addSubclasses(Context& context, Scopes& scopes);

}  // namespace cxxtract
