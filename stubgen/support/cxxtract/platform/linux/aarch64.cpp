// AArch64, with its standard calling convention.
#ifdef __aarch64__
#include <cstdlib>
#include <cstring>

#include "cxxtract/platform.h"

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

std::optional<Caller> callerAt(_Unwind_Context* /*frame*/) { return std::nullopt; }

void returnTo(const Caller& /*caller*/, int64_t /*result*/) { std::abort(); }

}  // namespace cxxtract::platform
#endif
