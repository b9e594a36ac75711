// AArch64, with its standard calling convention.
#ifdef __aarch64__
#include <cstdlib>
#include <cstring>

#include "cxxtract/platform.h"
#include "elf_image.h"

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

// What a descriptor of a thread-local variable calls. It gives the distance from the thread pointer
// to the variable, and may change no register but x0 and the flags.
extern "C" __attribute__((visibility("hidden"))) void cxxtract_find_thread_local();
asm(R"(
  .pushsection .text.cxxtract_find_thread_local, "ax", %progbits
  .globl cxxtract_find_thread_local
  .hidden cxxtract_find_thread_local
  .balign 4
cxxtract_find_thread_local:
  hint #34 // bti c
  sub sp, sp, #672
  .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
  str x\number, [sp, #8 * \number]
  .endr
  str x30, [sp]
  add x1, sp, #160
  st1 {v0.16b - v3.16b}, [x1], #64
  st1 {v4.16b - v7.16b}, [x1], #64
  st1 {v8.16b - v11.16b}, [x1], #64
  st1 {v12.16b - v15.16b}, [x1], #64
  st1 {v16.16b - v19.16b}, [x1], #64
  st1 {v20.16b - v23.16b}, [x1], #64
  st1 {v24.16b - v27.16b}, [x1], #64
  st1 {v28.16b - v31.16b}, [x1]
  ldr x0, [x0, #8]
  bl __tls_get_addr
  mrs x1, tpidr_el0
  sub x0, x0, x1
  add x1, sp, #160
  ld1 {v0.16b - v3.16b}, [x1], #64
  ld1 {v4.16b - v7.16b}, [x1], #64
  ld1 {v8.16b - v11.16b}, [x1], #64
  ld1 {v12.16b - v15.16b}, [x1], #64
  ld1 {v16.16b - v19.16b}, [x1], #64
  ld1 {v20.16b - v23.16b}, [x1], #64
  ld1 {v24.16b - v27.16b}, [x1], #64
  ld1 {v28.16b - v31.16b}, [x1]
  ldr x30, [sp]
  .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
  ldr x\number, [sp, #8 * \number]
  .endr
  add sp, sp, #672
  ret
  .popsection
)");

namespace cxxtract::platform {

void writeTrampoline(char* code, const char* entry) {
  // adr x17, this trampoline; ldr x16, entry; br x16
  const auto words = static_cast<uint32_t>((entry - (code + 4)) / 4) & 0x7FFFF;
  const std::array<uint32_t, 3> instructions{0x10000011, 0x58000010 | (words << 5), 0xD61F0200};
  std::memcpy(code, instructions.data(), sizeof instructions);
}

void writeErrnoClearer(char* code, const char* entry) {
  const auto offset = static_cast<uint32_t>(errnoOffset());
  const auto words = static_cast<uint32_t>((entry - (code + 16)) / 4) & 0x7FFFF;
  const std::array<uint32_t, 6> instructions{
      0xD2800011 | ((offset & 0xFFFF) << 5),  // movz x17, the lower half
      0xF2A00011 | ((offset >> 16) << 5),     // movk x17, the upper half
      0xD53BD050,                             // mrs x16, tpidr_el0
      0xB8316A1F,                             // str wzr, [x16, x17]
      0x58000010 | (words << 5),              // ldr x16, entry
      0xD61F0200};                            // br x16
  std::memcpy(code, instructions.data(), sizeof instructions);
}

std::optional<Caller> callerAt(_Unwind_Context* frame) {
  // As DWARF numbers x19 to x29, and d8 to d15.
  constexpr std::array kSaved{19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                              29, 72, 73, 74, 75, 76, 77, 78, 79};
  Caller caller{_Unwind_GetIP(frame), _Unwind_GetCFA(frame)};
  for (size_t i = 0; i < kSaved.size(); ++i) {
    caller.registers.at(i) = _Unwind_GetGR(frame, kSaved.at(i));
  }
  return caller;
}

void returnTo(const Caller& caller, int64_t result) {
  register int64_t returned asm("x0") = result;
  register const Caller* state asm("x1") = &caller;
  asm volatile(R"(
    ldp x30, x2, [x1]
    ldp x19, x20, [x1, #16]
    ldp x21, x22, [x1, #32]
    ldp x23, x24, [x1, #48]
    ldp x25, x26, [x1, #64]
    ldp x27, x28, [x1, #80]
    ldr x29, [x1, #96]
    ldp d8, d9, [x1, #104]
    ldp d10, d11, [x1, #120]
    ldp d12, d13, [x1, #136]
    ldp d14, d15, [x1, #152]
    mov sp, x2
    ret)"
               :
               : "r"(state), "r"(returned)
               : "memory");
  std::abort();
}

std::array<void*, 2> threadLocalDescriptor(size_t module, size_t offset) {
  return {reinterpret_cast<void*>(cxxtract_find_thread_local), new size_t[2]{module, offset}};
}

}  // namespace cxxtract::platform
#endif
