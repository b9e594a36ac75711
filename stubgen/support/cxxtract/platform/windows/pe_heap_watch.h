// Puts the heap's hooks into DLLs. Only the service calls this.
#ifndef CXXTRACT_PLATFORM_PE_HEAP_WATCH_H
#define CXXTRACT_PLATFORM_PE_HEAP_WATCH_H

#include "cxxtract/heap/generations.h"
#include "win32.h"

namespace cxxtract::heap {

// Watches some DLLs, with what they need and what they load from now on. Returns how many imports
// could not be redirected since the last call.
int watch(Table* table, const HMODULE* modules, size_t count);

}  // namespace cxxtract::heap

#endif
