// The DLLs of this process, and those that the binder has loaded for this stub library.
#ifndef CXXTRACT_PLATFORM_MODULES_H
#define CXXTRACT_PLATFORM_MODULES_H

#include <string>
#include <vector>

#include "win32.h"

namespace cxxtract::platform {

// The DLL that this binding knows by a name, which may have been loaded under another. One of the
// system's is loaded if need be. Null if there is none.
HMODULE moduleNamed(const char* name);

// The binding's bundle and libraries, each after those that it needs.
std::vector<HMODULE> modulesOfBinding();

// The calling stub library.
HMODULE thisModule();

std::vector<HMODULE> modulesOfProcess();

std::wstring pathOf(HMODULE module);

// Whether it is in the system's own folders.
bool isOfSystem(HMODULE module);

}  // namespace cxxtract::platform

#endif
