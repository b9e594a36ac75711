// The Java types of a binding, from scopes whose members are bound.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// With its members, or as an opaque handle if the context does not bind them.
void addClass(Context& context, Scopes& scopes, const Record& record);
void addEnum(Context& context, Scopes& scopes, const Enum& enumeration);
void addGlobals(Context& context, const Scope& scope);

/// The elements of @NativeClass that say how large an object is and how it is freed. The pieces
/// that they name are put in the plan.
std::vector<JavaCode> storageElements(Context& context, const Record& record);

}  // namespace cxxtract
