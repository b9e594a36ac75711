#include <pthread.h>
#include <windows.h>

#include <cstdio>
#include <utility>

#include "parts.hpp"

int ownEdition();
int edition() { return ownEdition(); }

int countInLibrary() {
  static int count = 0;
  return ++count;
}

namespace {

void (*farewell)() = nullptr;
DWORD leaver = 0;
pthread_mutex_t held = PTHREAD_MUTEX_INITIALIZER;

void runThread(LPTHREAD_START_ROUTINE work) {
  WaitForSingleObject(CreateThread(nullptr, 0, work, nullptr, 0, &leaver), INFINITE);
}

}  // namespace

extern "C" BOOL DllMain(HINSTANCE, DWORD event, void*) {
  if (event == DLL_THREAD_DETACH && GetCurrentThreadId() == leaver && farewell != nullptr) {
    std::exchange(farewell, nullptr)();
  }
  return TRUE;
}

void whenAThreadEnds(void (*callback)()) {
  farewell = callback;
  runThread([](void*) -> DWORD { return 0; });
}

void stallAtExit() {
  static struct Printer {
    ~Printer() { std::puts("destroyed"); }
  } printer;
  static struct Waiter {
    ~Waiter() { pthread_mutex_lock(&held); }
  } waiter;
  runThread([](void*) -> DWORD { return pthread_mutex_lock(&held); });
}
