#pragma once
#include <cstdlib>

#include "shared.hpp"

extern "C" {
// The C library has the first of these names too, and the JVM the second.
double gamma(double level);
int verify();
int verified_at_load();
long parse_long(const char* text);
int seed();  // the library calls it, and --source defines it
int seeded();
int run_plugin(const char* path);
void* new_block();
struct Job {
  int id;
};
int finish(Job* job);  // frees it
void free(void* block) noexcept;
}
inline double brighter(double level) { return gamma(level) + 1; }
inline double parseDouble(const char* text) { return std::strtod(text, nullptr); }

using Handler = int (*)(int);
inline int ignore(int) { return 0; }
bool isIgnoring(Handler handler = ignore);
Handler currentHandler();
inline bool hasDefaultHandler() { return currentHandler() == ignore; }

// The library catches SIGSEGV from the moment that it loads.
bool survivesFault();
void restoreDefaultHandler();
void crash();

inline int hostTicket() { return ++lastTicket() * 10 + ++perThread; }

bool freesItsCopy();
char optionValue();
