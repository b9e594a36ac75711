// Each thread keeps a few blocks for the strings that stubs make for one call.
#include <dlfcn.h>
#include <pthread.h>

#include <cstring>
#include <new>

#include "cxxtract/text.h"
#include "service.h"

namespace cxxtract {
namespace {

struct Spares {
  static constexpr int kMost = 4;

  char* blocks[kMost];
  int count;
  const heap::Table* table;  // null while it may keep none
};

constinit thread_local Spares eachThreadsSpares{};

// A thread_local with a destructor would take the loader's lock, and miss a thread's last calls.
constinit pthread_key_t endOfThread{};
constinit bool mayKeepBlocks = false;

void freeSpares(void* ofEndingThread) {
  Spares& spares = *static_cast<Spares*>(ofEndingThread);
  spares.table = nullptr;
  while (spares.count > 0) {
    ::operator delete(spares.blocks[--spares.count]);
  }
}

// Any other operator new, such as a sanitizer's, is there to see each block come and go.
[[gnu::constructor(102)]] void findWhetherToKeepBlocks() {
  using New = void*(size_t);
  Dl_info library;
  mayKeepBlocks =
      dladdr(reinterpret_cast<const void*>(static_cast<New*>(::operator new)), &library) != 0 &&
      std::strstr(library.dli_fname, "libstdc++.so") != nullptr &&
      pthread_key_create(&endOfThread, freeSpares) == 0;
}

[[gnu::noinline]] char* allocate(Spares& spares) {
  if (mayKeepBlocks && spares.table == nullptr && pthread_setspecific(endOfThread, &spares) == 0) {
    spares.table = platform::service().tables();
  }
  return spares.table == nullptr ? nullptr : static_cast<char*>(::operator new(kTextBlockSize));
}

// Such a block must go through the hook, so that Java hears of its end.
bool mayJavaPointInto(const char* block, const heap::Table& table) {
  const auto address = reinterpret_cast<uintptr_t>(block);
  const size_t first = heap::Region::granuleOf(address);
  const size_t last = first + kTextBlockSize / heap::kGranule - 1;
  static_assert(kTextBlockSize / heap::kGranule <= 8, "one scan reads eight marks");
  if (address % heap::kGranule != 0 || last >= heap::kGranules ||
      heap::read(table.next) != nullptr) {
    return true;
  }
  const heap::Region* region = table.regionOf(address);
  return region != nullptr && region->marksFrom(first, last) != 0;
}

[[gnu::always_inline]] inline Spares& thisThreadsSpares() {
  // Hiding where it came from keeps the compiler from asking the loader for it at each use.
  Spares* spares = &eachThreadsSpares;
  asm("" : "+r"(spares));
  return *spares;
}

}  // namespace

char* take_text_block() {
  Spares& spares = thisThreadsSpares();
  return spares.count > 0 ? spares.blocks[--spares.count] : allocate(spares);
}

void return_text_block(char* block) noexcept {
  Spares& spares = thisThreadsSpares();
  if (spares.table != nullptr && spares.count < Spares::kMost &&
      !mayJavaPointInto(block, *spares.table)) {
    spares.blocks[spares.count++] = block;
  } else {
    ::operator delete(block);
  }
}

}  // namespace cxxtract
