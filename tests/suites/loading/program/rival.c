#include "rival.h"

int seeded(void) { return 5; }
int rival_seeded(void) { return seeded(); }
