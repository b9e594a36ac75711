#include "unwinding.h"

#include "stub.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ ABI names it.
extern "C" _Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, _Unwind_Exception_Class,
                                                    _Unwind_Exception*, _Unwind_Context*);

namespace cxxtract {
namespace {

using platform::libraryAt;

struct Walk {
  const void* library = nullptr;
  bool isStopped = false;  // by the last frame seen
  bool reachesStub = false;
};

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

// By its name, which ends with an underscore and a hash.
bool isStub(const void* code) {
  constexpr size_t kHashLength = 8;
  const std::string_view name = platform::symbolAt(code);
  const size_t end = name.find_last_not_of("0123456789abcdef");
  return end != std::string_view::npos && name[end] == '_' && name.size() == end + 1 + kHashLength;
}

struct Search {
  int ownFrames = 0;  // those of the search and of its caller, which may have handlers
  const void* lastCode = nullptr;
  std::optional<platform::Caller> found;
};

_Unwind_Reason_Code seekCaller(_Unwind_Context* frame, void* state) {
  Search& search = *static_cast<Search*>(state);
  // A call that never returns may be the last instruction of its function.
  const auto* code = reinterpret_cast<const void*>(_Unwind_GetIP(frame) - 1);
  const void* library = libraryAt(code);
  if (library == libraryAt(reinterpret_cast<const void*>(&seekCaller))) {
    search.lastCode = code;
    const bool isBare =
        --search.ownFrames >= 0 || _Unwind_GetLanguageSpecificData(frame) == nullptr ||
        _Unwind_GetRegionStart(frame) == reinterpret_cast<_Unwind_Ptr>(&cxxtract_catching);
    return isBare ? _URC_NO_REASON : _URC_NORMAL_STOP;
  }
  if (library == nullptr && isStub(search.lastCode)) {
    search.found = platform::callerAt(frame);
  }
  return _URC_NORMAL_STOP;
}

}  // namespace

std::optional<platform::Caller> findStubCaller() {
  Search search{.ownFrames = 2};
  _Unwind_Backtrace(seekCaller, &search);
  return search.found;
}

bool reachesStub() {
  Walk walk{.library = libraryAt(reinterpret_cast<const void*>(&visit))};
  _Unwind_Backtrace(visit, &walk);
  return walk.reachesStub;
}

}  // namespace cxxtract

cxxtract_slot cxxtract_catching(cxxtract_slot (*body)(const cxxtract_slot*),
                                const cxxtract_slot* slots) try {
  return body(slots);
} catch (...) {
  return cxxtract::failed();
}
