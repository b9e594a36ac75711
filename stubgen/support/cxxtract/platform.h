// What the support code needs from the system and the processor. platform/ has a file for each.
#ifndef CXXTRACT_PLATFORM_H
#define CXXTRACT_PLATFORM_H

#include <unwind.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Where every trampoline goes. It has the trampoline's address in a register that carries no
// argument, and gives that to cxxtract_note_target. Then it goes on to the function which that
// returns, with the arguments as they were.
extern "C" __attribute__((visibility("hidden"))) void cxxtract_trampoline_entry();

namespace cxxtract::platform {

struct Stack {
  const char* lowest = nullptr;
  size_t size = 0;
};

// Empty if the system cannot tell, and one byte at address 0 if it can tell only that the thread
// may be on another stack now.
Stack stackOfThisThread();

// Calls a function as each thread ends that has armed it.
class ThreadEndHook {
 public:
  explicit ThreadEndHook(void (*function)(void* value));
  void arm(void* value) const;

 private:
  uintptr_t key_ = 0;
};

// False once the system has begun to tell libraries that this thread ends, if it lets no other
// thread start or end meanwhile.
bool mayAwaitThreads();

// Whether any stub library has attached the calling thread to the JVM.
bool& isAttachedByStubs();

// The system's number for the calling thread.
int64_t threadNumber();

// Once exit has begun, a thread in a call to Java does not return. This says how that stands with
// one thread: no thread is in Java, only others are, it is, or it has been refused and blocks.
enum class Stranded : uint8_t { kNone, kOthers, kInJava, kForGood };

struct ExitListener {
  std::atomic<bool>* hasBegun;
  Stranded (*findStranded)(int64_t thread);
  ExitListener* next = nullptr;
};

// Has it hear of exit before any static object of a bound library is destroyed. A destructor that
// then waits for a stranded thread, or is stranded itself, is left behind and the others run.
void listenForExit(ExitListener* listener);

// If this thread is the last, and runs a static destructor, goes on with the next one. Returns if
// not, as when another thread can take over.
void abandonDestructor();

// Among all that the process has loaded for everybody; null if there is none.
void* findSymbol(const char* name);

// Stands for the loaded library that has this address; null if none has.
const void* libraryAt(const void* address);

// The exported symbol that has this address, if any.
std::string_view symbolAt(const void* address);

// Writable pages that are never freed, or null.
char* allocatePages(size_t size);

// They can then no longer be written.
bool makeExecutable(char* pages, size_t size);

// At most 16 bytes of code, which jump to the address that is stored at `entry`.
void writeTrampoline(char* code, const char* entry);

// From the thread pointer to errno, which is the same on every thread.
int32_t errnoOffset();

// At most 32 bytes of code, which clear errno and go to the address that is stored at `entry`. The
// word after that has the most arguments that it takes.
void writeErrnoClearer(char* code, const char* entry);

// A call in progress.
struct Frame {
  const char* code;      // within the instruction that made it
  const void* function;  // which has that code
  const void* handlers;  // its table of what to catch and to clean up, or null
  void* registers;       // in the system's own form
};

// Goes outwards from the caller, for as long as the visitor returns true. The frame of Java's call
// is the last, and has only code and registers.
void walkFrames(bool (*visit)(const Frame& frame, void* state), void* state);

// Whether it would catch any exception, or terminate.
bool stopsEverything(const Frame& frame);

// The state in which a function expects its callee to return.
struct Caller {
  uintptr_t code = 0;
  uintptr_t stack = 0;
  std::array<uintptr_t, 19> registers{};  // those that a callee must keep; AArch64 has the most
};

// Nothing if `returnTo` does not know this processor.
std::optional<Caller> callerAt(_Unwind_Context* frame);
std::optional<Caller> callerAt(const Frame& frame);

[[noreturn]] void returnTo(const Caller& caller, int64_t result);

}  // namespace cxxtract::platform

#endif
