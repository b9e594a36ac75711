#include "unwinding.h"

#include <dlfcn.h>
#include <unwind.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ ABI names it.
extern "C" _Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, _Unwind_Exception_Class,
                                                    _Unwind_Exception*, _Unwind_Context*);

namespace cxxtract {
namespace {

struct Walk {
  const void* library = nullptr;
  bool isStopped = false;  // by the last frame seen
  bool reachesStub = false;
};

const void* libraryAt(const void* code) {
  Dl_info info;
  return dladdr(code, &info) != 0 ? info.dli_fbase : nullptr;
}

// To C++ an exception of no known language matches `catch (...)` and noexcept, and nothing else.
bool stopsEverything(_Unwind_Context* frame) {
  _Unwind_Exception foreign{};
  return __gxx_personality_v0(1, _UA_SEARCH_PHASE, 0, &foreign, frame) != _URC_CONTINUE_UNWIND;
}

_Unwind_Reason_Code visit(_Unwind_Context* frame, void* state) {
  Walk& walk = *static_cast<Walk*>(state);
  const void* library = libraryAt(reinterpret_cast<const void*>(_Unwind_GetIP(frame)));
  if (library != walk.library || walk.isStopped) {
    // The JVM's generated code is in no library.
    walk.reachesStub = walk.isStopped && library == nullptr;
    return _URC_NORMAL_STOP;
  }
  walk.isStopped = stopsEverything(frame);
  return _URC_NO_REASON;
}

}  // namespace

bool reachesStub() {
  Walk walk{.library = libraryAt(reinterpret_cast<const void*>(&visit))};
  _Unwind_Backtrace(visit, &walk);
  return walk.reachesStub;
}

}  // namespace cxxtract
