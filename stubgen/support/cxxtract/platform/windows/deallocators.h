// The ways in which a DLL gives memory back, and what stands in for each.
#ifndef CXXTRACT_PLATFORM_DEALLOCATORS_H
#define CXXTRACT_PLATFORM_DEALLOCATORS_H

#include <optional>

#include "cxxtract/heap/hooks.h"
#include "pe_image.h"

namespace cxxtract::heap {

// Describes an import that is like free, realloc or operator delete.
std::optional<Deallocator> deallocatorOf(const platform::PeImage::Import& import);

// Makes the hooks of the next function, which use hookFor. So this needs its exclusion.
void prepareSystemHooks();

// For those of the system's functions that take their arguments otherwise; else null. A library
// with a C runtime of its own frees through these.
void* systemHookFor(std::string_view name);

}  // namespace cxxtract::heap

#endif
