using Word = long long;

void* neededItem;
extern "C" void neededKeeps(void** box, void* item) { *box = item; }
extern "C" void send(void** box, void* item) { *box = item; }
extern "C" Word neededReads(Word* item) { return *item > 0; }
extern "C" void neededThrows(Word n) {
  if (n < 0) throw 1;
}
