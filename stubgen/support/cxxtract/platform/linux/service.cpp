#include "service.h"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>

#include "cxx_runtimes.h"
#include "cxxtract/heap/hooks.h"
#include "cxxtract/stub.h"
#include "elf_heap_watch.h"
#include "jvm_crash_log.h"
#include "linux_exit.h"
#include "linux_signals.h"

// The loader gives a unique symbol one address in the process, whatever the libraries' scopes, and
// never unloads the library that has it. Its number, and that of cxxtract_prepare, change with the
// layouts of Service, Program and Table.
asm(R"(
  .pushsection .bss.cxxtract_service_1, "aw", %nobits
  .globl cxxtract_service_1
  .type cxxtract_service_1, %gnu_unique_object
  .size cxxtract_service_1, 8
  .balign 8
cxxtract_service_1:
  .zero 8
  .popsection
)");
CXXTRACT_EXPORT std::atomic<const cxxtract::platform::Service*> cxxtract_service_1;

namespace cxxtract::platform {
namespace {

// Stub libraries are never unloaded, so the list only grows.
struct Entry {
  Program program;
  Entry* next;
  std::atomic<bool> isShared = false;
};

constinit std::atomic<Entry*> entries = nullptr;
constinit std::atomic<bool> isAnyShared = false;
constinit const Program* ownProgram = nullptr;

void prepareProcess(const std::vector<ElfImage>& loaded) {
  for (const ElfImage& image : loaded) {
    if (image.defines(SymbolName("JNI_CreateJavaVM"))) {
      beginGuardingFaultHandlers(image);
      nameMemoryFilesTo(image);
    }
  }
}

void bindCxxRuntimes(const Program& program, const std::vector<ElfImage>& loaded) {
  const CxxRuntimes runtimes(loaded);
  for (const ElfImage& image : program.freshImages()) {
    runtimes.bind(image, program.images());
  }
}

const Program& programOf(const void* address) {
  const std::vector<ElfImage> loaded = ElfImage::all();
  const SymbolName mark("cxxtract_prepare_1");
  const ElfImage& stubs = *std::find_if(loaded.rbegin(), loaded.rend(), [&](const ElfImage& image) {
    return address != nullptr ? image.contains(address) : image.defines(mark);
  });
  std::vector<const Program*> others;
  for (const Entry* entry = entries; entry != nullptr; entry = entry->next) {
    if (entry->program.stubs() == stubs) {
      return entry->program;
    }
    others.push_back(&entry->program);
  }
  if (others.empty()) {
    prepareProcess(loaded);
  }
  const Program& program = (entries = new Entry{{stubs, loaded, others}, entries})->program;
  for (const ElfImage& image : program.freshImages()) {
    for (const ElfImage::Import& import : program.bindOwnSymbols(image, loaded, isAnyShared)) {
      guardFaultHandlers(image, import);
      heap::watchOpening(image, import);
    }
  }
  bindCxxRuntimes(program, loaded);
  return program;
}

void share(Entry& shared) {
  isAnyShared = true;
  for (const Entry* entry = entries; entry != nullptr; entry = entry->next) {
    if (entry != &shared) {
      entry->program.bindCallsBefore(shared.program);
    }
  }
  dlopen(shared.program.root().path(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  shared.isShared = true;
  const std::vector<ElfImage> loaded = ElfImage::all();
  for (const Entry* entry = entries; entry != nullptr; entry = entry->next) {
    bindCxxRuntimes(entry->program, loaded);
  }
}

bool& ownAttachedFlag() {
  static constinit thread_local bool isAttached = false;
  return isAttached;
}

constexpr Service kOwnService{
    heap::tables,    heap::watch, heap::withholdMemory, heap::spareFreedMemory, addExitListener,
    ownAttachedFlag, programOf};

// Before the headers' own initialisers.
[[gnu::constructor(101)]] void findOwnProgram() { ownProgram = &service().programOf(&kOwnService); }

}  // namespace

const Service& service() {
  const Service* first = nullptr;
  return cxxtract_service_1.compare_exchange_strong(first, &kOwnService) ? kOwnService : *first;
}

bool& isAttachedByStubs() { return service().isAttachedByStubs(); }

void listenForExit(ExitListener* listener) { service().addExitListener(listener); }

const Program& thisProgram() { return *ownProgram; }

void shareSymbolsOf(const void* code) {
  // After a tail call the caller is Java, and could be any of them.
  Dl_info info;
  const bool isUnknown = dladdr(code, &info) == 0;
  for (Entry* entry = entries; entry != nullptr; entry = entry->next) {
    if (!entry->isShared &&
        (isUnknown ? entry->program.opensLibraries() : entry->program.contains(code))) {
      share(*entry);
    }
  }
}

}  // namespace cxxtract::platform

// The binder has this run when a stub library and its libraries are linked, before any of their
// initialisers. It may be that of an earlier stub library.
CXXTRACT_EXPORT void cxxtract_prepare_1() { cxxtract::platform::service().programOf(nullptr); }
