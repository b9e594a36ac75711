#include "pe_heap_watch.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>

#include "cxxtract/platform/static_mutex.h"
#include "cxxtract/stub.h"
#include "deallocators.h"
#include "modules.h"
#include "windows_exit.h"
#include "windows_service.h"

namespace cxxtract::heap {
namespace {

using platform::exportOf;
using platform::PeImage;

// Once the hooks are prepared, nothing that takes the loader's lock runs under it: a library's
// initialiser can come here.
constinit platform::StaticMutex patching;
constinit std::atomic<int> failures = 0;

void watchAll(std::vector<HMODULE> modules);

template <size_t kIndex, class... Arguments>
struct Loader {
  static inline constinit std::atomic<HMODULE (*)(Arguments...)> real = nullptr;

  static HMODULE load(Arguments... arguments) {
    constexpr uintptr_t kIsOnlyData = 3;
    HMODULE module = real.load()(arguments...);
    const DWORD error = GetLastError();
    if (module != nullptr && (reinterpret_cast<uintptr_t>(module) & kIsOnlyData) == 0 &&
        !platform::isOfSystem(module)) {
      watchAll({module});
    }
    SetLastError(error);
    return module;
  }

  static void* hookFor(const char* name) {
    real = exportOf<HMODULE(Arguments...)>(GetModuleHandleW(L"kernel32.dll"), name);
    return reinterpret_cast<void*>(load);
  }
};

void* hookForLoading(std::string_view name) {
  if (name == "LoadLibraryA") return Loader<0, const char*>::hookFor(name.data());
  if (name == "LoadLibraryW") return Loader<1, const wchar_t*>::hookFor(name.data());
  if (name == "LoadLibraryExA") return Loader<2, const char*, HANDLE, DWORD>::hookFor(name.data());
  if (name == "LoadLibraryExW") {
    return Loader<3, const wchar_t*, HANDLE, DWORD>::hookFor(name.data());
  }
  return nullptr;
}

void redirect(const PeImage& image, const PeImage::Import& import, Deallocator deallocator) {
  // Whatever a tool has put in the slot is to be called, too.
  deallocator.function = read(*import.slot);
  const std::scoped_lock lock(patching);
  // The slots of a DLL that was opened without linking still have small numbers.
  if (isHook(deallocator.function) || platform::libraryAt(deallocator.function) == nullptr) {
    return;
  }
  void* hook = hookFor(deallocator);
  if (hook == nullptr || !PeImage::replace(import.slot, deallocator.function, hook)) {
    ++failures;
    return;
  }
  // An initialiser may have copied the address into a table of its own.
  for (void** variable : image.variablesHolding(deallocator.function)) {
    failures += PeImage::replace(variable, deallocator.function, hook) ? 0 : 1;
  }
}

void redirect(const PeImage& image, const PeImage::Import& import) {
  if (const std::optional<Deallocator> deallocator = deallocatorOf(import)) {
    return redirect(image, import, *deallocator);
  }
  for (auto* find : {systemHookFor, hookForLoading, platform::hookForWaiting}) {
    if (void* hook = find(import.name); hook != nullptr && hook != read(*import.slot)) {
      const std::scoped_lock lock(patching);
      failures += PeImage::replace(import.slot, *import.slot, hook) ? 0 : 1;
    }
  }
}

// The allocators' own work is seen where they are called, and the JVM's is none of a binding's.
bool isBeneathLibraries(HMODULE module) {
  return std::ranges::any_of(
      std::array{"_msize", "HeapFree", "RtlFreeHeap", "JNI_CreateJavaVM", "__std_terminate"},
      [&](const char* name) { return exportOf(module, name) != nullptr; });
}

void watchAll(std::vector<HMODULE> modules) {
  for (size_t next = 0; next < modules.size(); ++next) {
    if (isBeneathLibraries(modules[next])) {
      continue;
    }
    const PeImage image(modules[next]);
    for (const PeImage::Import& import : image.imports()) {
      redirect(image, import);
    }
    for (HMODULE needed : image.needed()) {
      if (std::ranges::find(modules, needed) == modules.end() && !platform::isOfSystem(needed)) {
        modules.push_back(needed);
      }
    }
  }
}

}  // namespace

int watch(Table* table, const HMODULE* modules, size_t count) {
  {
    const std::scoped_lock lock(patching);
    addTable(table);
    prepareSystemHooks();
  }
  watchAll({modules, modules + count});
  return failures.exchange(0);
}

}  // namespace cxxtract::heap

// The binder's HeapWatch describes these.
CXXTRACT_EXPORT void* cxxtract_heap_table() { return cxxtract::platform::service().tables(); }

CXXTRACT_STUB cxxtract_watch_heap(cxxtract::heap::Table* table) {
  std::vector<HMODULE> modules = cxxtract::platform::modulesOfBinding();
  modules.push_back(cxxtract::platform::thisModule());
  return cxxtract::platform::service().watch(table, modules.data(), modules.size());
}

// Here they are watched as they load.
CXXTRACT_STUB cxxtract_watch_new_libraries(cxxtract::heap::Table* table) {
  return cxxtract::platform::service().watch(table, nullptr, 0);
}

CXXTRACT_EXPORT void cxxtract_withhold_memory(cxxtract_slot isOn) {
  cxxtract::platform::service().withholdMemory(isOn != 0);
}

CXXTRACT_EXPORT void cxxtract_spare_freed_memory() {
  cxxtract::platform::service().spareFreedMemory();
}
