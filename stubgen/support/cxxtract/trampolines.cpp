// Gives each Java lambda a function pointer of its own, at no cost in the JVM's code cache.
// A block is code and then as much data. Each trampoline has a record at its own offset in the
// data: the function for its signature, and the target, which the binder writes.
#include <sys/mman.h>

#include <array>
#include <cstring>

#include "callback.h"

namespace {

// The binder has these too.
constexpr size_t kHalfBlock = 65536;
constexpr size_t kTrampolineSize = 16;

struct Record {
  void* function;
  cxxtract_slot target;
};

constinit thread_local cxxtract_slot calledTarget = 0;

}  // namespace

CXXTRACT_SUPPORT void cxxtract_trampoline_entry();

CXXTRACT_SUPPORT __attribute__((used)) void* cxxtract_note_target(const char* trampoline) {
  const auto* record = reinterpret_cast<const Record*>(trampoline + kHalfBlock);
  calledTarget = record->target;
  return record->function;
}

cxxtract_slot cxxtract_called_target() { return calledTarget; }

// The entry has the trampoline's address in a register that carries no argument. It notes the
// target, and goes on to the function with the arguments as they were.
#ifdef __x86_64__
asm(R"(
  .pushsection .text.cxxtract_trampoline_entry, "ax", @progbits
  .globl cxxtract_trampoline_entry
  .hidden cxxtract_trampoline_entry
cxxtract_trampoline_entry:
  .irp name, rdi, rsi, rdx, rcx, r8, r9
  push %\name
  .endr
  sub $136, %rsp
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
  movaps %xmm\number, 16 * \number(%rsp)
  .endr
  mov %r10, %rdi
  call cxxtract_note_target
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
  movaps 16 * \number(%rsp), %xmm\number
  .endr
  add $136, %rsp
  .irp name, r9, r8, rcx, rdx, rsi, rdi
  pop %\name
  .endr
  jmp *%rax
  .popsection
)");

namespace {

void writeTrampoline(char* code, const char* entry) {
  // lea r10, [this trampoline]; jmp [entry]
  constexpr std::array<uint8_t, 9> kStart{0x4C, 0x8D, 0x15, 0xF9, 0xFF, 0xFF, 0xFF, 0xFF, 0x25};
  const auto distance = static_cast<int32_t>(entry - (code + kStart.size() + sizeof(int32_t)));
  std::memcpy(code, kStart.data(), kStart.size());
  std::memcpy(code + kStart.size(), &distance, sizeof distance);
}

}  // namespace
#elif defined(__aarch64__)
asm(R"(
  .pushsection .text.cxxtract_trampoline_entry, "ax", %progbits
  .globl cxxtract_trampoline_entry
  .hidden cxxtract_trampoline_entry
  .balign 4
cxxtract_trampoline_entry:
  sub sp, sp, #208
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
  str q\number, [sp, #16 * \number]
  str x\number, [sp, #128 + 8 * \number]
  .endr
  stp x8, x30, [sp, #192]
  mov x0, x17
  bl cxxtract_note_target
  mov x16, x0
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
  ldr q\number, [sp, #16 * \number]
  ldr x\number, [sp, #128 + 8 * \number]
  .endr
  ldp x8, x30, [sp, #192]
  add sp, sp, #208
  br x16
  .popsection
)");

namespace {

void writeTrampoline(char* code, const char* entry) {
  // adr x17, this trampoline; ldr x16, entry; br x16
  const auto words = static_cast<uint32_t>((entry - (code + 4)) / 4) & 0x7FFFF;
  const std::array<uint32_t, 3> instructions{0x10000011, 0x58000010 | (words << 5), 0xD61F0200};
  std::memcpy(code, instructions.data(), sizeof instructions);
}

}  // namespace
#else
#error "Java lambdas need trampolines for this processor"
#endif

// Returns a new block, or 0. The place of its first trampoline holds the entry's address.
CXXTRACT_STUB cxxtract_trampolines(void* function) {
  void* memory =
      mmap(nullptr, 2 * kHalfBlock, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    return 0;
  }
  auto* block = static_cast<char*>(memory);
  *static_cast<void (**)()>(memory) = cxxtract_trampoline_entry;
  for (size_t offset = kTrampolineSize; offset < kHalfBlock; offset += kTrampolineSize) {
    writeTrampoline(block + offset, block);
    reinterpret_cast<Record*>(block + kHalfBlock + offset)->function = function;
  }
  __builtin___clear_cache(block, block + kHalfBlock);
  return mprotect(block, kHalfBlock, PROT_READ | PROT_EXEC) == 0 ? cxxtract::out(block) : 0;
}
