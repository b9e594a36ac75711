// Points the imports of a stub library, of all that it needs and of all that those load later, at
// the hooks.
#include "elf_heap_watch.h"

#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "cxx_runtimes.h"
#include "cxxtract/heap/hooks.h"
#include "cxxtract/stub.h"
#include "linux_exit.h"
#include "linux_signals.h"
#include "service.h"

// The loader goes by the return address to find the caller's run path, and its RTLD_NEXT.
#if __has_cpp_attribute(clang::musttail)
#define CXXTRACT_FORWARDER
#define CXXTRACT_FORWARD [[clang::musttail]] return
#else
#define CXXTRACT_FORWARDER \
  [[gnu::optimize("O2", "optimize-sibling-calls"), gnu::no_sanitize_address]]
#define CXXTRACT_FORWARD return
#endif

namespace cxxtract::heap {
namespace {

using Kind = Deallocator::Kind;
using platform::ElfImage;

struct Request {
  std::string library;
  int flags;
  Request* next = nullptr;
  std::thread::id thread = std::this_thread::get_id();
  int patience = 1000;  // with another thread, which may not have begun to load it
};

// Nothing that takes the loader's lock may run under it: a library's initialiser can come here.
constinit std::mutex patching;
constinit std::atomic<Request*> requests = nullptr;
constinit std::atomic<int> failures = 0;

// These imports stay as they are.
void* (*const volatile kOpen)(const char*, int) = dlopen;
void* (*const volatile kFind)(void*, const char*) = dlsym;

void* hookedOpen(const char* library, int flags);
void* hookedFind(void* handle, const char* name);

std::optional<Kind> kindOf(std::string_view name) {
  if (name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv")) {
    name.remove_prefix(std::strlen("_ZdlPv"));
    if (name == "m" || name == "mSt11align_val_t") {
      return Kind::kSizedFree;
    }
    // Any other is a placement form, which frees nothing.
    if (name.empty() || name == "St11align_val_t" || name == "RKSt9nothrow_t" ||
        name == "St11align_val_tRKSt9nothrow_t") {
      return Kind::kFree;
    }
  } else if (name == "free" || name == "free_sized" || name == "free_aligned_sized") {
    return Kind::kFree;
  } else if (name == "realloc") {
    return Kind::kRealloc;
  } else if (name == "reallocarray") {
    return Kind::kReallocArray;
  } else if (name == "munmap") {
    return Kind::kUnmap;
  }
  return std::nullopt;
}

// A large library has a hundred thousand imports, and few begin like these.
bool isWanted(const char* name) {
  if (name[0] == 'd') {
    return std::strcmp(name, "dlopen") == 0 || std::strcmp(name, "dlsym") == 0;
  }
  if (name[0] == '_' && name[1] == 'Z') {
    return name[2] == 'd' && kindOf(name);
  }
  return (name[0] != '_' && kindOf(name)) || platform::setsHandlers(name) ||
         std::strcmp(name, "__cxa_atexit") == 0;
}

const link_map* libraryOf(const void* address) {
  Dl_info info;
  void* map = nullptr;
  return dladdr1(address, &info, &map, RTLD_DL_LINKMAP) != 0 ? static_cast<link_map*>(map)
                                                             : nullptr;
}

void* openLoaded(const char* library) { return kOpen(library, RTLD_LAZY | RTLD_NOLOAD); }

// With memory tagging, a block's pointer cannot read its header.
bool hasPlainHeaders(size_t (*measure)(void*)) {
  void* volatile block = std::malloc(100);
  const bool agrees = block != nullptr && reinterpret_cast<uintptr_t>(block) < kAddressSpace &&
                      sizeInHeader(block) == measure(block);
  std::free(block);
  return agrees;
}

// Watches one library that was opened, and what it needs.
class Watcher {
 public:
  Watcher(void* root, int flags)
      : root_(root), handles_{root}, global_(openLoaded(nullptr)), scopes_{global_, root} {
    if ((flags & RTLD_DEEPBIND) != 0) {
      std::swap(scopes_[0], scopes_[1]);
    }
    standardLibrary_ = libraryOf(kFind(root, "_ZSt9terminatev"));
  }

  void run() {
    std::vector<ElfImage> images;
    for (size_t next = 0; next < handles_.size(); ++next) {
      const ElfImage& image = images.emplace_back(handles_[next]);
      for (const ElfImage::Import& import : image.imports(isWanted)) {
        redirect(image, import);
      }
      for (const char* name : image.needed()) {
        void* handle = openLoaded(name);
        if (std::ranges::find(handles_, handle) != handles_.end()) {
          dlclose(handle);
        } else if (handle != nullptr) {
          handles_.push_back(handle);
        }
      }
    }
    const std::vector<ElfImage> loaded = ElfImage::all();
    const platform::CxxRuntimes runtimes(loaded);
    {
      const std::scoped_lock lock(patching);
      for (const ElfImage& image : images) {
        runtimes.bind(image, images);  // a plugin is first seen here
      }
      platform::reclaimFaultHandlers(images);
    }
    std::ranges::for_each(handles_, dlclose);
    platform::renewExitHandler();
  }

 private:
  struct Known {
    void* function;
    Kind kind;
    void* hook;
  };

  [[nodiscard]] void* resolve(const char* name) const {
    void* found = kFind(scopes_[0], name);
    return found != nullptr ? found : kFind(scopes_[1], name);
  }

  void redirect(const ElfImage& image, const ElfImage::Import& import) {
    if (const volatile void* slot = import.slot;
        slot == &kOpen || slot == &kFind || slot == &platform::kRegisterDestructor) {
      return;
    }
    if (platform::setsHandlers(import.name)) {
      // A plugin is first seen here.
      const std::scoped_lock lock(patching);
      platform::guardFaultHandlers(image, import);
      return;
    }
    void* held = read(*import.slot);
    void* function = held;
    if (!import.isForCalls()) {
      // It may be a variable, which the library has changed since.
      function = resolve(import.name);
    } else if (image.isUnbound(import)) {
      // It is bound at the first call, in the scope of whatever first loaded its library.
      function = image.wasLoadedBefore(root_) ? kFind(global_, import.name) : resolve(import.name);
    }
    void* hook = function == nullptr ? nullptr : hookOf(import.name, function);
    if (hook == nullptr) {
      return;
    }
    const std::scoped_lock lock(patching);
    if (import.isForCalls() || !kindOf(import.name)) {
      failures += image.replace(import.slot, import.isForCalls() ? held : function, hook) ? 0 : 1;
    } else if (held == function) {
      // An initialiser may have copied the address into a table of its own.
      failures += image.replace(import.slot, function, hook) ? 0 : 1;
      for (void** variable : image.variablesHolding(function)) {
        failures += image.replace(variable, function, hook) ? 0 : 1;
      }
    }
  }

  // Returns null if the function needs no hook.
  void* hookOf(const char* name, void* function) {
    const std::optional<Kind> kind = kindOf(name);
    if (!kind) {
      if (function == reinterpret_cast<void*>(platform::kRegisterDestructor)) {
        return reinterpret_cast<void*>(platform::registerDestructor);
      }
      if (function == reinterpret_cast<void*>(kOpen)) {
        return reinterpret_cast<void*>(hookedOpen);
      }
      return function == reinterpret_cast<void*>(kFind) ? reinterpret_cast<void*>(hookedFind)
                                                        : nullptr;
    }
    for (const Known& known : known_) {
      if (known.function == function && known.kind == *kind) {
        return known.hook;
      }
    }
    known_.push_back({function, *kind, makeHook(name, {*kind, function})});
    return known_.back().hook;
  }

  void* makeHook(const char* name, Deallocator deallocator) const {
    const link_map* library = libraryOf(deallocator.function);
    // The standard operator delete calls free, and is watched there.
    if (name[0] == '_' && library == standardLibrary_) {
      return nullptr;
    }
    // Only the allocator that gave a block can measure it.
    void* measure = resolve("malloc_usable_size");
    if (deallocator.kind != Kind::kUnmap && library != nullptr && libraryOf(measure) == library) {
      deallocator.sizeOfBlock = reinterpret_cast<size_t (*)(void*)>(measure);
      deallocator.hasHeaders = library == libraryOf(resolve("gnu_get_libc_version")) &&
                               library == libraryOf(reinterpret_cast<void*>(std::malloc)) &&
                               hasPlainHeaders(deallocator.sizeOfBlock);
    }
    const std::scoped_lock lock(patching);
    if (isHook(deallocator.function)) {
      return nullptr;
    }
    void* hook = hookFor(deallocator);
    failures += hook == nullptr ? 1 : 0;
    return hook;
  }

  ElfImage root_;
  std::vector<void*> handles_;
  void* global_;
  void* scopes_[2];
  const link_map* standardLibrary_ = nullptr;
  std::vector<Known> known_;
};

void announce(bool hasNewLibraries) {
  for (Table* table = tables(); table != nullptr; table = read(table->next)) {
    __atomic_store_n(&table->hasNewLibraries, hasNewLibraries ? 1 : 0, __ATOMIC_SEQ_CST);
  }
}

void enqueue(Request* added) {
  added->next = requests;
  while (!requests.compare_exchange_weak(added->next, added)) {
  }
  announce(true);
}

[[gnu::noinline]] void request(const char* library, int flags) {
  if (library != nullptr && (flags & RTLD_NOLOAD) == 0) {
    enqueue(new Request{library, flags});
  }
}

[[gnu::noinline]] void watchRequested() {
  if (requests == nullptr && read(tables()->hasNewLibraries) == 0) {
    return;
  }
  announce(false);
  for (Request* next = requests.exchange(nullptr); next != nullptr;) {
    Request* present = std::exchange(next, next->next);
    if (ElfImage::isLoaded(present->library)) {
      if (void* handle = openLoaded(present->library.c_str())) {
        Watcher(handle, present->flags).run();
      }
    } else if (present->thread != std::this_thread::get_id() && --present->patience > 0) {
      enqueue(present);
      continue;
    }
    delete present;
  }
}

// As this cannot get control back, the library is watched at the next dlsym, or when the call
// returns to Java.
CXXTRACT_FORWARDER void* hookedOpen(const char* library, int flags) {
  if ((flags & RTLD_NOLOAD) == 0) {
    platform::shareSymbolsOf(__builtin_return_address(0));
  }
  request(library, flags);
  CXXTRACT_FORWARD kOpen(library, flags);
}

CXXTRACT_FORWARDER void* hookedFind(void* handle, const char* name) {
  watchRequested();
  CXXTRACT_FORWARD kFind(handle, name);
}

}  // namespace

void watchOpening(const ElfImage& image, const ElfImage::Import& import) {
  const volatile void* slot = import.slot;
  void* held = *import.slot;
  if (std::strcmp(import.name, "dlopen") == 0 && slot != &kOpen &&
      (held == reinterpret_cast<void*>(kOpen) || image.isUnbound(import))) {
    image.replace(import.slot, held, reinterpret_cast<void*>(hookedOpen));
  }
}

int watch(Table* table, const char* library) {
  {
    const std::scoped_lock lock(patching);
    addTable(table);
  }
  if (library != nullptr) {
    Watcher(openLoaded(library), 0).run();
  }
  watchRequested();
  return failures.exchange(0);
}

void withholdMemory(bool isOn) {
  const std::scoped_lock lock(patching);
  withhold(isOn);
}

}  // namespace cxxtract::heap

// The table that the hooks already keep, for another copy of the runtime to share; or null.
CXXTRACT_EXPORT void* cxxtract_heap_table() { return cxxtract::platform::service().tables(); }

// Both return how many imports could not be redirected.
CXXTRACT_STUB cxxtract_watch_heap(cxxtract::heap::Table* table) {
  return cxxtract::platform::service().watch(table,
                                             cxxtract::platform::thisProgram().root().path());
}

CXXTRACT_STUB cxxtract_watch_new_libraries(cxxtract::heap::Table* table) {
  return cxxtract::platform::service().watch(table, nullptr);
}

// At exit, Java destroys what it has closed though a static object still keeps it. That one may
// have adopted it, and delete it again. So its memory stays, and static destructors free nothing.
CXXTRACT_EXPORT void cxxtract_withhold_memory(cxxtract_slot isOn) {
  [[maybe_unused]] static const int registered =
      std::atexit([] { cxxtract::platform::service().withholdMemory(true); });
  cxxtract::platform::service().withholdMemory(isOn != 0);
}

CXXTRACT_EXPORT void cxxtract_spare_freed_memory() {
  cxxtract::platform::service().spareFreedMemory();
}
