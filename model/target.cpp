#include "model/target.h"

namespace cxxtract {

std::string Target::libraryFile(const std::string& library) const {
  return libraryPrefix + library + librarySuffix;
}

std::vector<std::string> Target::clangFlags() const {
  std::vector<std::string> flags{"--target=" + triple, "--sysroot=" + sysroot, "-resource-dir",
                                 resourceFolder};
  flags.insert(flags.end(), toolchainFlags.begin(), toolchainFlags.end());
  return flags;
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

Target linuxAArch64Target(const std::string& resourceFolder) {
  Target target = linuxX64Target(resourceFolder);
  target.name = "linux-aarch64";
  target.triple = "aarch64-linux-gnu";
  target.architecture = Target::Architecture::AArch64;
  return target;
}

Target windowsX64Target(const std::string& resourceFolder) {
  Target target = linuxX64Target(resourceFolder);
  target.name = "windows-x86_64";
  target.triple = "x86_64-w64-mingw32";
  target.system = Target::System::Windows;
  target.libraryPrefix = "";
  target.librarySuffix = ".dll";
  target.loaderPathVariable = "PATH";
  // GCC's way with thread-local variables, which its libraries share with the stubs.
  target.sharedCodeFlags = {"-femulated-tls"};
  target.systemHeaders.insert({"windows", "winsock", "winsock2", "pthread_compat"});
  target.int64Spelling = "long long";
  return target;
}

}  // namespace cxxtract
