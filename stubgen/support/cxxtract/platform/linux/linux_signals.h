// The JVM needs SIGSEGV and its like in normal running, for null checks among other things. So a
// library's handler is put behind the JVM's, and gets the faults that are not Java's.
#ifndef CXXTRACT_PLATFORM_LINUX_SIGNALS_H
#define CXXTRACT_PLATFORM_LINUX_SIGNALS_H

#include <span>

#include "elf_image.h"

namespace cxxtract::platform {

// Until this has been called, the others change nothing.
void beginGuardingFaultHandlers(const ElfImage& jvm);

// Whether this is one of the C library's functions that set a handler.
bool setsHandlers(const char* name);

// Takes over the handlers that a library will set, if it does so through this import.
void guardFaultHandlers(const ElfImage& library, const ElfImage::Import& import);

// Takes over those that these libraries have set already.
void reclaimFaultHandlers(std::span<const ElfImage> libraries);

}  // namespace cxxtract::platform

#endif
