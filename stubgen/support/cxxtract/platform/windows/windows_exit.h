// Sees the process through its static destructors. Windows ends every other thread first, so a
// destructor that waits for one, or calls Java, would never return.
#ifndef CXXTRACT_PLATFORM_WINDOWS_EXIT_H
#define CXXTRACT_PLATFORM_WINDOWS_EXIT_H

#include <string_view>

#include "cxxtract/platform.h"

namespace cxxtract::platform {

// Whether the other threads have been ended.
bool isLastThread();

// Only the first stub library's copy of the rest runs.
void expectExit();
void addExitListener(ExitListener* listener);
void beginExit();

// Has the hooks keep what is freed, or stops that until exit. Java has then destroyed an object
// that a static one may have adopted, so static destructors free nothing.
void withholdMemory(bool isOn);

// What stands in for a function of the system's that waits, or null.
void* hookForWaiting(std::string_view name);

}  // namespace cxxtract::platform

#endif
