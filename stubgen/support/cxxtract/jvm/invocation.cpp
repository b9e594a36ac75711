// Functions are called by their places in JNI's tables, so that the stubs need no JDK to build.
#include "invocation.h"

#include "cxxtract/platform.h"
#include "cxxtract/stub.h"

namespace cxxtract::jvm {
namespace {

enum OfJvm : uint8_t { kDetach = 5, kGetEnv = 6, kAttachAsDaemon = 7 };

enum OfEnvironment : uint8_t {
  kFindClass = 6,
  kExceptionClear = 17,
  kPushLocalFrame = 19,
  kPopLocalFrame = 20,
  kGetStaticMethod = 113,
  kCallStaticObject = 116,
  kCallStaticVoid = 143,
  kExceptionCheck = 228,
};

union Value {
  int32_t number;
  bool flag;
  void* object;
};

template <class Result, class... Arguments>
Result call(void* self, int place, Arguments... arguments) {
  return (*static_cast<Result (***)(void*, Arguments...)>(self))[place](self, arguments...);
}

void* find() {
  static const auto list =
      reinterpret_cast<int (*)(void**, int, int*)>(platform::findSymbol("JNI_GetCreatedJavaVMs"));
  void* jvm = nullptr;
  int count = 0;
  return list != nullptr && list(&jvm, 1, &count) == 0 && count != 0 ? jvm : nullptr;
}

void* environment() {
  constexpr int kVersion = 0x10008;
  void* jvm = find();
  void* found = nullptr;
  return jvm != nullptr && call<int>(jvm, kGetEnv, &found, kVersion) == 0 ? found : nullptr;
}

bool hasThrown(void* java) {
  const bool hasThrown = call<bool>(java, kExceptionCheck);
  call<void>(java, kExceptionClear);
  return hasThrown;
}

// Returns false if the method is missing, or throws.
bool callStatic(void* java, const char* className, const char* name, const char* descriptor,
                const Value* arguments, void** result) {
  void* owner = call<void*>(java, kFindClass, className);
  void* method =
      owner == nullptr ? nullptr : call<void*>(java, kGetStaticMethod, owner, name, descriptor);
  if (method != nullptr && result != nullptr) {
    *result = call<void*>(java, kCallStaticObject, owner, method, arguments);
  } else if (method != nullptr) {
    call<void>(java, kCallStaticVoid, owner, method, arguments);
  }
  return !hasThrown(java);
}

// The JDK shuts down in ten stages, of which it uses three. The second runs the program's hooks.
bool addShutdownStage(void* java) {
  constexpr int kFirstFreeStage = 3;
  constexpr int kStages = 10;
  void* thread = nullptr;
  if (!callStatic(java, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", nullptr,
                  &thread)) {
    return false;
  }
  for (int stage = kFirstFreeStage; stage < kStages; ++stage) {
    const Value arguments[] = {{.number = stage}, {.flag = true}, {.object = thread}};
    if (callStatic(java, "java/lang/Shutdown", "add", "(IZLjava/lang/Runnable;)V", arguments,
                   nullptr)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool exists() { return find() != nullptr; }

bool isAttached() { return environment() != nullptr; }

bool attach() {
  void* jvm = find();
  void* java = nullptr;
  return jvm != nullptr && call<int>(jvm, kAttachAsDaemon, &java, static_cast<void*>(nullptr)) == 0;
}

void detach() {
  if (void* jvm = find()) {
    call<int>(jvm, kDetach);
  }
}

// Has the JVM call this thread's run() once more, after the shutdown hooks. Returns 0 if it cannot.
CXXTRACT_STUB cxxtract_run_after_hooks() {
  constexpr int kMostReferences = 16;
  void* java = environment();
  if (java == nullptr || call<int>(java, kPushLocalFrame, kMostReferences) != 0) {
    return 0;
  }
  const bool isAdded = addShutdownStage(java);
  call<void*>(java, kPopLocalFrame, static_cast<void*>(nullptr));
  return isAdded ? 1 : 0;
}

}  // namespace cxxtract::jvm
