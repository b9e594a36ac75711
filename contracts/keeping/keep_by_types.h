// What to keep where only names and types tell: constructors, setters, and polymorphic objects
// passed by pointer keep when in doubt, and anything else needs a field that can point at it.
#pragma once

#include "contracts/keeping/roles.h"
#include "contracts/words/guess.h"

namespace cxxtract {

/// Whether a new object, or a view, holds on to an operand.
Guess mayPointAt(const Roles& call, const Operand& product, const Operand& operand);

/// Whether an object can point at memory that an operand owns.
Guess mayPointInside(const Roles& call, const Record& holder, const Operand& operand);

/// Whether the call's subject, or with none the library, keeps an operand.
Guess subjectMayKeep(const Roles& call, const Operand& operand);

}  // namespace cxxtract
