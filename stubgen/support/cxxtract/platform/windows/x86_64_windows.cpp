// The code that is made at run time, for x86-64 with Microsoft's calling convention.
#include <cstring>

#include "cxxtract/platform.h"
#include "win32.h"

extern "C" void cxxtract_errno_entry();

// Four arguments have registers, and above the return address each has a place to be saved in.
asm(R"(
  .text
  .globl cxxtract_trampoline_entry
  .seh_proc cxxtract_trampoline_entry
cxxtract_trampoline_entry:
  sub $104, %rsp
  .seh_stackalloc 104
  .seh_endprologue
  mov %rcx, 112(%rsp)
  mov %rdx, 120(%rsp)
  mov %r8, 128(%rsp)
  mov %r9, 136(%rsp)
  .irp number, 0, 1, 2, 3
  movaps %xmm\number, 32 + 16 * \number(%rsp)
  .endr
  mov %r10, %rcx
  call cxxtract_note_target
  .irp number, 0, 1, 2, 3
  movaps 32 + 16 * \number(%rsp), %xmm\number
  .endr
  mov 112(%rsp), %rcx
  mov 120(%rsp), %rdx
  mov 128(%rsp), %r8
  mov 136(%rsp), %r9
  add $104, %rsp
  .byte 0x48  # to the unwinder, only a jump with this prefix ends a function
  jmp *%rax
  .seh_endproc
)");

// r10 points at the function and the number of its arguments, which are copied, as there is more to
// do after the call. The binder passes floats in both kinds of register.
asm(R"(
  .text
  .globl cxxtract_errno_entry
  .seh_proc cxxtract_errno_entry
cxxtract_errno_entry:
  .irp name, rbp, rbx, rsi
  push %\name
  .seh_pushreg %\name
  .endr
  sub $32, %rsp
  .seh_stackalloc 32
  mov %rsp, %rbp
  .seh_setframe %rbp, 0
  .seh_endprologue
  mov %rcx, 64(%rbp)
  mov %rdx, 72(%rbp)
  mov %r8, 80(%rbp)
  mov %r9, 88(%rbp)
  mov %r10, %rbx
  call cxxtract_clear_errno
  movw $0x37F, (%rsp)  # the full precision of long double, which a stub sets too
  fldcw (%rsp)
  mov 8(%rbx), %rcx
  inc %rcx
  and $-2, %rcx
1:
  pushq 56(%rbp, %rcx, 8)
  dec %rcx
  jnz 1b
  mov (%rsp), %rcx
  mov 8(%rsp), %rdx
  mov 16(%rsp), %r8
  mov 24(%rsp), %r9
  .irp number, 0, 1, 2, 3
  movq 8 * \number(%rsp), %xmm\number
  .endr
  call *(%rbx)
  mov %rax, %rbx
  movq %xmm0, %rsi
  call cxxtract_publish_errno
  mov %rbx, %rax
  movq %rsi, %xmm0
  lea 32(%rbp), %rsp
  pop %rsi
  pop %rbx
  pop %rbp
  ret
  .seh_endproc
)");

namespace cxxtract::platform {
namespace {

class Assembler {
 public:
  explicit Assembler(char* code) : next_(code) {}

  template <class T>
  void add(const T& bytes) {
    std::memcpy(next_, &bytes, sizeof bytes);
    next_ += sizeof bytes;
  }

  // As the end of an instruction.
  void addDistanceTo(const char* place) {
    add(static_cast<int32_t>(place - (next_ + sizeof(int32_t))));
  }

  void pointR10At(const char* place) {
    add<uint8_t[3]>({0x4C, 0x8D, 0x15});
    addDistanceTo(place);
  }

 private:
  char* next_;
};

}  // namespace

void writeTrampoline(char* code, const char* entry) {
  Assembler assembler(code);
  assembler.pointR10At(code);
  assembler.add<uint8_t[2]>({0xFF, 0x25});  // jmp [...]
  assembler.addDistanceTo(entry);
}

void writeErrnoClearer(char* code, const char* entry) {
  Assembler assembler(code);
  assembler.pointR10At(entry);
  assembler.add<uint8_t[2]>({0x48, 0xB8});  // mov rax, ...
  assembler.add(&cxxtract_errno_entry);
  assembler.add<uint8_t[2]>({0xFF, 0xE0});  // jmp rax
}

char* allocatePages(size_t size) {
  return static_cast<char*>(VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
}

bool makeExecutable(char* pages, size_t size) {
  DWORD former = 0;
  return VirtualProtect(pages, size, PAGE_EXECUTE_READ, &former) != 0 &&
         FlushInstructionCache(GetCurrentProcess(), pages, size) != 0;
}

}  // namespace cxxtract::platform
