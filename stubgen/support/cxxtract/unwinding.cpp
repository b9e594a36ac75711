#include "unwinding.h"

#include "stub.h"

namespace cxxtract {
namespace {

using platform::Frame;
using platform::libraryAt;

struct Walk {
  const void* library = nullptr;
  bool isStopped = false;  // by the last frame seen
  bool reachesStub = false;
};

bool visit(const Frame& frame, void* state) {
  Walk& walk = *static_cast<Walk*>(state);
  const void* library = libraryAt(frame.code);
  if (library != walk.library || walk.isStopped) {
    // The JVM's generated code is in no library.
    walk.reachesStub = walk.isStopped && library == nullptr;
    return false;
  }
  walk.isStopped = platform::stopsEverything(frame);
  return true;
}

// By its name, which ends with an underscore and a hash.
bool isStub(const void* code) {
  constexpr size_t kHashLength = 8;
  const std::string_view name = platform::symbolAt(code);
  const size_t end = name.find_last_not_of("0123456789abcdef");
  return end != std::string_view::npos && name[end] == '_' && name.size() == end + 1 + kHashLength;
}

struct Search {
  const void* start;  // frames up to this return address are the searcher's, and may have handlers
  const void* lastCode = nullptr;
  std::optional<platform::Caller> found;
};

bool seekCaller(const Frame& frame, void* state) {
  Search& search = *static_cast<Search*>(state);
  const void* library = libraryAt(frame.code);
  if (library == libraryAt(reinterpret_cast<const void*>(&seekCaller))) {
    search.lastCode = frame.code;
    const bool isOwn = search.start != nullptr;
    search.start = frame.code + 1 == search.start ? nullptr : search.start;
    return isOwn || frame.handlers == nullptr ||
           frame.function == reinterpret_cast<const void*>(&cxxtract_catching);
  }
  if (library == nullptr && isStub(search.lastCode)) {
    search.found = platform::callerAt(frame);
  }
  return false;
}

}  // namespace

[[gnu::noinline]] std::optional<platform::Caller> findStubCaller() {
  Search search{.start = __builtin_extract_return_addr(__builtin_return_address(0))};
  platform::walkFrames(seekCaller, &search);
  return search.found;
}

bool reachesStub() {
  Walk walk{.library = libraryAt(reinterpret_cast<const void*>(&visit))};
  platform::walkFrames(visit, &walk);
  return walk.reachesStub;
}

}  // namespace cxxtract

cxxtract_slot cxxtract_catching(cxxtract_slot (*body)(const cxxtract_slot*),
                                const cxxtract_slot* slots) try {
  return body(slots);
} catch (...) {
  return cxxtract::failed();
}
