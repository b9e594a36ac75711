#include "parts.hpp"

int editionOfNeighbour();

static const int order = ++started();

bool isEven(int n) { return n == 0 || isOdd(n - 1); }
int edition() { return editionOfNeighbour(); }
int librariesStarted() { return started(); }
