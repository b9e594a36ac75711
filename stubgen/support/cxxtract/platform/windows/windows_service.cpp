#include "windows_service.h"

#include "cxxtract/heap/hooks.h"
#include "cxxtract/stub.h"
#include "modules.h"
#include "pe_heap_watch.h"
#include "windows_exit.h"

// Each stub library has its own, and all point at one service. The number changes with the layouts
// of Service, ThreadRecord and Table.
extern "C" {
constinit const cxxtract::platform::Service* cxxtract_service_1 = nullptr;
}

namespace cxxtract::platform {
namespace {

constexpr Service kOwnService{heap::tables,    heap::watch, withholdMemory, heap::spareFreedMemory,
                              addExitListener, beginExit,   ownThreadRecord};

// Before the headers' own initialisers. The loader runs only one DLL's at a time, and the binder
// never unloads a stub library.
[[gnu::constructor(101)]] void findService() {
  for (HMODULE module : modulesOfProcess()) {
    const auto* const* known = exportOf<const Service*>(module, "cxxtract_service_1");
    if (known != nullptr && *known != nullptr) {
      cxxtract_service_1 = *known;
      return;
    }
  }
  cxxtract_service_1 = &kOwnService;
  beginRecordingThreads();
  expectExit();
}

void hearFromLoader(void* /*module*/, DWORD event, void* /*unused*/) {
  if (cxxtract_service_1 == nullptr) {
    return;
  }
  if (event == DLL_THREAD_ATTACH) {
    service().thisThread();
  } else if (event == DLL_THREAD_DETACH) {
    endThreadInLoader(service().thisThread());
  } else if (event == DLL_PROCESS_DETACH && isLastThread()) {
    service().beginExit();
  }
}

// Unlike DllMain, this leaves a --source file free to have its own, and precedes the destructors.
[[gnu::section(".CRT$XLB"), gnu::used]] const PIMAGE_TLS_CALLBACK kCallback = hearFromLoader;

}  // namespace

const Service& service() { return *cxxtract_service_1; }

void listenForExit(ExitListener* listener) { service().addExitListener(listener); }

}  // namespace cxxtract::platform
