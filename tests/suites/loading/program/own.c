int seed(void) { return 41; }
int unbound(void) { return 100; }
