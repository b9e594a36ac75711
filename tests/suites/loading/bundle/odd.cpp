#include "parts.hpp"

static const int order = ++started();

bool isOdd(int n) { return n != 0 && isEven(n - 1); }
