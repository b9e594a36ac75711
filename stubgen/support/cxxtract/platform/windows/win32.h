// The system's header, without its larger parts and its macros min and max.
#ifndef CXXTRACT_PLATFORM_WIN32_H
#define CXXTRACT_PLATFORM_WIN32_H

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace cxxtract::platform {

// Null if there is no such module or export.
template <class Function = void>
Function* exportOf(HMODULE module, const char* name) {
  void* found = module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, name));
  return reinterpret_cast<Function*>(found);
}

}  // namespace cxxtract::platform

#endif
