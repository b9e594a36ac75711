// Survives the compiler's crashes, which invalid code sometimes causes.
#pragma once

#include <functional>

namespace cxxtract {

/// Returns false if `work` crashed or LLVM gave up. If that damaged the heap, the process ends.
bool survives(const std::function<void()>& work);

}  // namespace cxxtract
