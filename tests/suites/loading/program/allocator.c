/* An allocator that marks its blocks, never reuses one, and ends the process at a stranger's. */
#include <stddef.h>
#include <string.h>
#include <unistd.h>

void* __libc_memalign(size_t alignment, size_t size);

enum { kMark = 0x5eed };

void* memalign(size_t alignment, size_t size) {
  alignment = alignment < 16 ? 16 : alignment;
  size_t* block = (size_t*)((char*)__libc_memalign(alignment, size + alignment) + alignment);
  block[-2] = size;
  block[-1] = kMark;
  return block;
}

void* malloc(size_t size) { return memalign(16, size); }
void* calloc(size_t count, size_t size) { return memset(malloc(count * size), 0, count * size); }
void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }
size_t malloc_usable_size(void* block) { return block ? ((size_t*)block)[-2] : 0; }

int posix_memalign(void** block, size_t alignment, size_t size) {
  *block = memalign(alignment, size);
  return 0;
}

void free(void* block) {
  if (block && ((size_t*)block)[-1] != kMark) {
    _exit(9);
  }
}

void* realloc(void* block, size_t size) {
  size_t old = malloc_usable_size(block);
  return memcpy(malloc(size), block, old < size ? old : size);
}

char* strdup(const char* text) { return strcpy(memalign(16, strlen(text) + 1), text); }
