#include "model/target.h"

namespace cxxtract {

std::string Target::libraryFile(const std::string& library) const {
  return libraryPrefix + library + librarySuffix;
}

std::vector<std::string> Target::clangFlags() const {
  return {"--target=" + triple, "--sysroot=" + sysroot, "-resource-dir", resourceFolder};
}

Target linuxX64Target(const std::string& resourceFolder) {
  return {
      .name = "linux-x86_64",
      .triple = "x86_64-pc-linux-gnu",
      .resourceFolder = resourceFolder,
      .systemHeaders = {"aio",      "alloca",    "arpa",     "asm",      "asm-generic", "assert",
                        "bits",     "byteswap",  "complex",  "ctype",    "dirent",      "dlfcn",
                        "endian",   "errno",     "fcntl",    "features", "fenv",        "float",
                        "fnmatch",  "getopt",    "glob",     "gnu",      "grp",         "iconv",
                        "inttypes", "iso646",    "langinfo", "libgen",   "limits",      "linux",
                        "locale",   "malloc",    "math",     "memory",   "net",         "netdb",
                        "netinet",  "poll",      "pthread",  "pwd",      "regex",       "sched",
                        "search",   "semaphore", "setjmp",   "signal",   "spawn",       "stdalign",
                        "stdarg",   "stdatomic", "stdbool",  "stddef",   "stdint",      "stdio",
                        "stdlib",   "string",    "strings",  "sys",      "syslog",      "termios",
                        "tgmath",   "threads",   "time",     "uchar",    "unistd",      "utime",
                        "wchar",    "wctype"},
      .standardLibrary = {.name = "stdc++", .namespaces = {"__gnu_*", "__cxxabiv1"}},
      .libraryPrefix = "lib",
      .librarySuffix = ".so",
      .loaderPathVariable = "LD_LIBRARY_PATH",
      .sharedCodeFlags = {"-fPIC", "-fno-plt"},
      .pointerSize = 8,
      .int64Spelling = "long"};
}

}  // namespace cxxtract
