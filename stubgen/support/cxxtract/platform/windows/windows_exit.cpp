#include "windows_exit.h"

#include <cstring>

#include "cxxtract/heap/hooks.h"
#include "win32.h"

namespace cxxtract::platform {
namespace {

// Input and output may still complete.
constexpr DWORD kMillisecondsToBlock = 1000;

constinit std::atomic<ExitListener*> listeners = nullptr;
constinit std::atomic<bool> hasWithheld = false;

template <class Function>
Function* ofSystem(const wchar_t* library, const char* name) {
  return exportOf<Function>(GetModuleHandleW(library), name);
}

bool isDirectCall(const Frame& frame) {
  constexpr uint8_t kCall = 0xE8;
  int32_t distance = 0;
  const char* end = frame.code + 1;
  std::memcpy(&distance, end - sizeof distance, sizeof distance);
  return static_cast<uint8_t>(end[-5]) == kCall &&
         libraryAt(end + distance) == libraryAt(frame.code);
}

// The loader calls a DLL's entry point, from which plain calls lead to a loop over its destructors.
// So that is the outermost frame to call through a pointer.
bool seekDestructorLoop(const Frame& frame, void* state) {
  auto& loop = *static_cast<std::optional<Caller>*>(state);
  if (libraryAt(frame.code) == GetModuleHandleW(L"ntdll.dll")) {
    loop = loop ? loop : callerAt(frame);
    return false;
  }
  if (frame.function != nullptr && !isDirectCall(frame)) {
    loop = callerAt(frame);
  }
  return true;
}

DWORD waitForMany(DWORD count, const HANDLE* handles, BOOL forAll, DWORD milliseconds) {
  // Another process goes on, and may take its time.
  if (milliseconds == INFINITE && isLastThread() && GetProcessId(handles[0]) == 0) {
    const DWORD result =
        WaitForMultipleObjectsEx(count, handles, forAll, kMillisecondsToBlock, FALSE);
    if (result != WAIT_TIMEOUT) {
      return result;
    }
    abandonDestructor();
  }
  // This import has no hook.
  return WaitForMultipleObjectsEx(count, handles, forAll, milliseconds, FALSE);
}

DWORD waitForOne(HANDLE handle, DWORD milliseconds) {
  return isLastThread() ? waitForMany(1, &handle, FALSE, milliseconds)
                        : WaitForSingleObjectEx(handle, milliseconds, FALSE);
}

}  // namespace

// A static's guard would lock a mutex, whose waits come here.
bool isLastThread() {
  static constinit std::atomic<BOOLEAN (*)()> ask = nullptr;
  if (ask == nullptr) {
    ask = ofSystem<BOOLEAN()>(L"ntdll.dll", "RtlDllShutdownInProgress");
  }
  return ask.load()() != 0;
}

// The JVM exits through its own C runtime, whose handlers come before any DLL hears of it.
void expectExit() {
  isLastThread();
  if (auto* add = ofSystem<int(void (*)())>(L"ucrtbase.dll", "_crt_atexit")) {
    add(beginExit);
  }
}

void addExitListener(ExitListener* listener) {
  listener->next = listeners;
  while (!listeners.compare_exchange_weak(listener->next, listener)) {
  }
}

void beginExit() {
  for (const ExitListener* next = listeners; next != nullptr; next = next->next) {
    *next->hasBegun = true;
  }
  if (hasWithheld) {
    heap::withhold(true);
  }
}

void withholdMemory(bool isOn) {
  hasWithheld = true;
  heap::withhold(isOn);
}

void abandonDestructor() {
  std::optional<Caller> loop;
  if (isLastThread()) {
    walkFrames(seekDestructorLoop, &loop);
  }
  if (loop) {
    returnTo(*loop, 0);
  }
}

void* hookForWaiting(std::string_view name) {
  if (name == "WaitForSingleObject") {
    return reinterpret_cast<void*>(waitForOne);
  }
  return name == "WaitForMultipleObjects" ? reinterpret_cast<void*>(waitForMany) : nullptr;
}

}  // namespace cxxtract::platform
