#include "host.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstring>

namespace {

sigjmp_buf recovery;
const auto formerHandler = std::signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
const int atLoad = verify();

int* volatile nowhere = nullptr;

[[gnu::noinline]] void writeToNull() { *nowhere = 1; }

}  // namespace

double gamma(double level) { return level * level; }
int verify() { return 7; }
int verified_at_load() { return atLoad; }
long parse_long(const char* text) { return std::strtol(text, nullptr, 10); }
int seeded() { return seed() + 1; }
void* new_block() { return std::malloc(8); }

int finish(Job* job) {
  const int id = job->id;
  std::free(job);
  return id;
}

int run_plugin(const char* path) {
  void* plugin = dlopen(path, RTLD_NOW);
  return plugin == nullptr ? -1 : reinterpret_cast<int (*)()>(dlsym(plugin, "plugin_main"))();
}

bool isIgnoring(Handler handler) { return handler == ignore; }
Handler currentHandler() { return ignore; }

bool survivesFault() {
  if (sigsetjmp(recovery, 1) != 0) {
    return true;
  }
  writeToNull();
  return false;
}

void restoreDefaultHandler() { std::signal(SIGSEGV, formerHandler); }
void crash() { writeToNull(); }

bool freesItsCopy() {
  char* copy = strdup("text");
  const bool isEqual = std::strcmp(copy, "text") == 0;
  std::free(copy);
  return isEqual;
}

// Old C programs define what they mean to declare.
char* optarg;

char optionValue() {
  char program[] = "host";
  char option[] = "-n5";
  char* words[] = {program, option, nullptr};
  return getopt(2, words, "n:") == 'n' && optarg != nullptr ? *optarg : '?';
}
