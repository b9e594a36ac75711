// Looks at the stack to see what an exception would meet.
#ifndef CXXTRACT_UNWINDING_H
#define CXXTRACT_UNWINDING_H

#include <optional>

#include "platform.h"

namespace cxxtract {

// Whether all frames from here to Java are the stub library's, and none but the stub's own would
// stop an exception or terminate. The compiler cannot tell, as it does not see where a virtual call
// or a function pointer leads.
bool reachesStub();

// Java's call of a stub, if all frames from here to Java are the stub library's, none has anything
// to clean up, and the outermost is a stub.
std::optional<platform::Caller> findStubCaller();

}  // namespace cxxtract

#endif
