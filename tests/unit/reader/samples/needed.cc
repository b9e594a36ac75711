extern "C" void neededKeeps(void** box, void* item) { *box = item; }
extern "C" void send(void** box, void* item) { *box = item; }
extern "C" long neededReads(long* item) { return *item > 0; }
extern "C" void neededThrows(long n) {
  if (n < 0) throw 1;
}
