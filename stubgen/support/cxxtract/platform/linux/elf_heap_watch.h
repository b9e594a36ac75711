// Puts the heap's hooks into libraries. Only the service calls these.
#ifndef CXXTRACT_PLATFORM_ELF_HEAP_WATCH_H
#define CXXTRACT_PLATFORM_ELF_HEAP_WATCH_H

#include "cxxtract/heap/generations.h"
#include "elf_image.h"

namespace cxxtract::heap {

// Hooks an import if it is dlopen, in a library whose initialisers have yet to run.
void watchOpening(const platform::ElfImage& image, const platform::ElfImage::Import& import);

// Watches a loaded library, which may be null, with what it needs and what has been opened since.
// Returns how many imports could not be redirected.
int watch(Table* table, const char* library);

void withholdMemory(bool isOn);

}  // namespace cxxtract::heap

#endif
