// Sees the process through its static destructors, though the JVM has stopped under its threads.
// Only the first stub library's copy of these runs.
#ifndef CXXTRACT_PLATFORM_LINUX_EXIT_H
#define CXXTRACT_PLATFORM_LINUX_EXIT_H

#include "cxxtract/platform.h"

namespace cxxtract::platform {

// Exit handlers run newest first, so this must follow the making of any static object.
void renewExitHandler();

void addExitListener(ExitListener* listener);

// Stands in for __cxa_atexit, through which atexit and every static object go.
int registerDestructor(void (*destructor)(void*), void* object, void* library);

// The real one. This import stays as it is.
extern int (*const volatile kRegisterDestructor)(void (*)(void*), void*, void*);

}  // namespace cxxtract::platform

#endif
