// What a process has only one of. The first stub library does it for every other.
#ifndef CXXTRACT_PLATFORM_SERVICE_H
#define CXXTRACT_PLATFORM_SERVICE_H

#include "cxxtract/heap/generations.h"
#include "cxxtract/platform.h"
#include "elf_program.h"

namespace cxxtract::platform {

struct Service {
  heap::Table* (*tables)();
  int (*watch)(heap::Table* table, const char* library);
  void (*withholdMemory)(bool isOn);
  void (*spareFreedMemory)();
  void (*addExitListener)(ExitListener* listener);
  bool& (*isAttachedByStubs)();

  // Of the stub library that has this address, or for null of the latest. The first call for each
  // sets it up, and must come from an initialiser, so that the dynamic linker's lock is held.
  const Program& (*programOf)(const void* address);
};

const Service& service();

// That of the calling stub library.
const Program& thisProgram();

// Lets the libraries that are opened from now on use the symbols of the program that has this code,
// as they could if it were the process's own. Doing so for every binding would let unrelated ones
// take each other's names.
void shareSymbolsOf(const void* code);

}  // namespace cxxtract::platform

#endif
