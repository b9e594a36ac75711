// The little of JNI that FFM has no counterpart for.
#ifndef CXXTRACT_JVM_INVOCATION_H
#define CXXTRACT_JVM_INVOCATION_H

namespace cxxtract::jvm {

// False once the JVM has been destroyed. It stays true during System.exit.
bool exists();

// These are about the calling thread.
bool isAttached();
bool attach();
void detach();

}  // namespace cxxtract::jvm

#endif
