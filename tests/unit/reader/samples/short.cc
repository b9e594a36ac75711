// Functions whose names say whether they are short.

#ifdef __aarch64__
#define ASSEMBLY(name, x86, arm) asm(".text; .balign 4; .globl " #name "; " #name ": " arm)
#else
#define ASSEMBLY(name, x86, arm) asm(".text; .globl " #name "; " #name ": " x86)
#endif

struct Point {
  double x, y, z;
};

static int counter;

extern "C" {

int short_arithmetic(int a, int b) { return a * 3 - b / a; }
int short_branches(const int* a, int b) { return a == nullptr ? 0 : *a > b ? a[1] : a[2]; }
int short_global() { return ++counter; }
Point short_struct(double x) { return {x, x + 1, x * 2}; }
float short_conversion(int a, const Point* point) { return a / point->x; }

__attribute__((noinline)) int long_loop(const volatile int* a) {
  while (*a == 0) {
  }
  return 1;
}
int long_call(const int* a) { return long_loop(a) + 1; }
int long_tailCall(const int* a) { return long_loop(a); }
int long_pointer(int (*function)()) { return function(); }
int long_coldPart(int a) { return a < 0 ? throw a : a; }
int long_trap(int a) { return a < 0 ? __builtin_trap(), 0 : a; }
}

ASSEMBLY(short_backwards, "jmp 2f; 1: ret; 2: jmp 1b", "b 2f; 1: ret; 2: b 1b");
ASSEMBLY(long_systemCall, "syscall; ret", "svc 0; ret");
ASSEMBLY(long_interrupt, "int $0x80; ret", "hvc 0; ret");
ASSEMBLY(long_repeat, "rep scasb; ret", ".inst 0x19c20420; ret");
ASSEMBLY(long_otherStack, "mov %rdi, %rsp; ret", "ldr x30, [x0]; ret");
ASSEMBLY(long_otherReturn, "push %rdi; ret", "ret x0");
ASSEMBLY(long_straight, ".rept 600; nop; .endr; ret", ".rept 600; nop; .endr; ret");
