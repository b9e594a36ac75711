// What a process has only one of. The first stub library does it for every other.
#ifndef CXXTRACT_PLATFORM_WINDOWS_SERVICE_H
#define CXXTRACT_PLATFORM_WINDOWS_SERVICE_H

#include "cxxtract/heap/generations.h"
#include "cxxtract/platform.h"
#include "win32.h"
#include "windows_threads.h"

namespace cxxtract::platform {

struct Service {
  heap::Table* (*tables)();
  int (*watch)(heap::Table* table, const HMODULE* modules, size_t count);
  void (*withholdMemory)(bool isOn);
  void (*spareFreedMemory)();
  void (*addExitListener)(ExitListener* listener);
  void (*beginExit)();
  ThreadRecord& (*thisThread)();
};

const Service& service();

}  // namespace cxxtract::platform

#endif
