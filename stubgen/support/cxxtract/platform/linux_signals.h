// The JVM needs SIGSEGV and its like in normal running, for null checks among other things. So a
// library's handler is put behind the JVM's, and gets the faults that are not Java's.
#ifndef CXXTRACT_PLATFORM_LINUX_SIGNALS_H
#define CXXTRACT_PLATFORM_LINUX_SIGNALS_H

#include <span>

#include "elf_image.h"

namespace cxxtract::platform {

// Until this has been called, the other does nothing.
void beginGuardingFaultHandlers(const ElfImage& jvm);

// Takes over the handlers that these libraries have set, and those that they will set.
void guardFaultHandlers(std::span<const ElfImage> libraries);

}  // namespace cxxtract::platform

#endif
