#include "host.hpp"

#include <dlfcn.h>

#include <csetjmp>
#include <csignal>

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
