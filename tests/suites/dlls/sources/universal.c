#include <errno.h>
#include <string.h>

int failWith(int number) {
  if (number != 0) errno = number;
  return -1;
}

const char* greeting(void) { return _strdup("hello"); }
