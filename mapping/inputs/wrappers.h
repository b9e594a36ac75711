// Which wrappers of a function Java sees as no class at all.
#pragma once

#include "model/api.h"

namespace cxxtract {

/// Whether a functional interface stands for it everywhere, as for std::function. The library's own
/// wrappers keep their members, and one that owns nothing cannot outlast a call.
inline bool isMereFunction(const Record& record) {
  return record.wrappedFunction != nullptr && record.origin != Origin::Own &&
         !record.templateName.empty() && !record.hasTrivialDestructor;
}

}  // namespace cxxtract
