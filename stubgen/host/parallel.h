// Spreads work over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace cxxtract {

constexpr unsigned kWorkerStackBytes = 128U << 20U;  // Clang recurses as deep as the input

size_t countCores();

/// Calls `work` for each index below `count`, on all cores. Rethrows the lowest index's exception.
void inParallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace cxxtract
