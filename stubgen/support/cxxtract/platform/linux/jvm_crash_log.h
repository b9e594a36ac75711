// A crash log names a library by the end of its path, which for a file in memory is a number.
#ifndef CXXTRACT_PLATFORM_JVM_CRASH_LOG_H
#define CXXTRACT_PLATFORM_JVM_CRASH_LOG_H

#include "elf_image.h"

namespace cxxtract::platform {

// Has the JVM see /proc/7/fd/8 as /proc/7/fd/8/libNAME.so. The dynamic linker must keep the true
// path, by which a debugger reads the library.
void nameMemoryFilesTo(const ElfImage& jvm);

}  // namespace cxxtract::platform

#endif
