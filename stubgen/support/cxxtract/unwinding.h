// Looks at the stack to see what an exception would meet.
#ifndef CXXTRACT_UNWINDING_H
#define CXXTRACT_UNWINDING_H

#include <array>
#include <cstdint>
#include <optional>

namespace cxxtract {

// Whether all frames from here to Java are the stub library's, and none but the stub's own would
// stop an exception or terminate. The compiler cannot tell, as it does not see where a virtual call
// or a function pointer leads.
bool reachesStub();

// The state in which Java's code expects a stub to return.
struct StubCaller {
  uintptr_t code = 0;
  uintptr_t stack = 0;
  std::array<uintptr_t, 6> registers{};
};

// There is one if all frames from here to Java are the stub library's, none has anything to clean
// up, and the outermost is a stub.
std::optional<StubCaller> findStubCaller();

[[noreturn]] void returnTo(const StubCaller& caller, int64_t result);

}  // namespace cxxtract

#endif
