// Lists the names of a plan, and compares them with the earlier ones.
#pragma once

#include <vector>

#include "mapping/forms/earlier_methods.h"
#include "model/name_lock.h"

namespace cxxtract {

/// Only names that Java can use are listed. Under a lock, earlier ones that are gone stay as well.
PlannedNames listNames(const NameLedger& ledger, MemberScopes& scopes,
                       const EarlierMethods& earlierMethods, const std::vector<JavaClass>& classes);

}  // namespace cxxtract
