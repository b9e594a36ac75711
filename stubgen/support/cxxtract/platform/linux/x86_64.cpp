// x86-64, with System V's calling convention.
#ifdef __x86_64__
#include <cstdlib>
#include <cstring>

#include "cxxtract/platform.h"

// rax is an argument too: it tells a variadic function how many vector registers are in use.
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
  mov %rax, 128(%rsp)
  mov %r10, %rdi
  call cxxtract_note_target
  mov %rax, %r11
  mov 128(%rsp), %rax
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
  movaps 16 * \number(%rsp), %xmm\number
  .endr
  add $136, %rsp
  .irp name, r9, r8, rcx, rdx, rsi, rdi
  pop %\name
  .endr
  jmp *%r11
  .popsection
)");

namespace cxxtract::platform {

void writeTrampoline(char* code, const char* entry) {
  // lea r10, [this trampoline]; jmp [entry]
  constexpr std::array<uint8_t, 9> kStart{0x4C, 0x8D, 0x15, 0xF9, 0xFF, 0xFF, 0xFF, 0xFF, 0x25};
  const auto distance = static_cast<int32_t>(entry - (code + kStart.size() + sizeof(int32_t)));
  std::memcpy(code, kStart.data(), kStart.size());
  std::memcpy(code + kStart.size(), &distance, sizeof distance);
}

void writeErrnoClearer(char* code, const char* entry) {
  // mov dword ptr fs:[errno], 0; jmp [entry]
  std::array<uint8_t, 18> bytes{0x64, 0xC7, 0x04, 0x25, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0x25};
  const int32_t offset = errnoOffset();
  const auto distance = static_cast<int32_t>(entry - (code + bytes.size()));
  std::memcpy(&bytes[4], &offset, sizeof offset);
  std::memcpy(&bytes[14], &distance, sizeof distance);
  std::memcpy(code, bytes.data(), bytes.size());
}

std::optional<Caller> callerAt(_Unwind_Context* frame) {
  // As DWARF numbers rbx, rbp and r12 to r15.
  constexpr std::array kSaved{3, 6, 12, 13, 14, 15};
  Caller caller{_Unwind_GetIP(frame), _Unwind_GetCFA(frame)};
  for (size_t i = 0; i < kSaved.size(); ++i) {
    caller.registers.at(i) = _Unwind_GetGR(frame, kSaved.at(i));
  }
  return caller;
}

void returnTo(const Caller& caller, int64_t result) {
  asm volatile(R"(
    mov 16(%%rdi), %%rbx
    mov 24(%%rdi), %%rbp
    mov 32(%%rdi), %%r12
    mov 40(%%rdi), %%r13
    mov 48(%%rdi), %%r14
    mov 56(%%rdi), %%r15
    mov (%%rdi), %%rcx
    mov 8(%%rdi), %%rsp
    jmp *%%rcx)"
               :
               : "D"(&caller), "a"(result)
               : "memory");
  std::abort();
}

}  // namespace cxxtract::platform
#endif
