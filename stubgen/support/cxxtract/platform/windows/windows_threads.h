// Follows each thread from its start to its end, through whatever fibers it runs.
#ifndef CXXTRACT_PLATFORM_WINDOWS_THREADS_H
#define CXXTRACT_PLATFORM_WINDOWS_THREADS_H

#include "cxxtract/platform.h"

namespace cxxtract::platform {

struct ThreadRecord {
  struct Hook {
    void (*function)(void* value);
    void* value;
    Hook* next;
  };

  Stack stack;  // empty until the thread has been seen on it
  Hook* hooks = nullptr;
  bool hasEnded = false;  // so that the loader's lock may be held
  bool isAttachedByStubs = false;
};

// Only the first stub library's copy of these two runs.
void beginRecordingThreads();
ThreadRecord& ownThreadRecord();

// Runs the hooks that are left, which are those of a thread that was only ever seen on a fiber.
void endThreadInLoader(ThreadRecord& thread);

}  // namespace cxxtract::platform

#endif
