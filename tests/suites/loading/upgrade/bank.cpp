#include "bank.hpp"

Limits limits{.ceiling = 900};

Account::~Account() = default;
long Account::balance() const { return 500; }
long Account::debt() const { return 20; }
#ifdef NEW_METHOD
long Account::wipe() { return 0; }
#endif
Account* openAccount() { return new Account; }

#ifdef COMPATIBLE
const char release[] = "1.0.10";
extern "C" int from_seconds(int time) { return time * 1000; }
asm(".symver from_seconds, to_millis@BANK_1");
extern "C" int from_micros(int time) { return time / 1000; }
asm(".symver from_micros, to_millis@@BANK_2");
#else
const char release[] = "1.0.9";
int to_millis(int seconds) { return seconds * 1000; }
#endif
