#include "subject.hpp"

#include <numeric>
#include <stdexcept>

int subtract(int a, int b) { return a - b; }
int greatestDivisor(int a, int b) { return std::gcd(a, b); }

Counter::Counter(int count) : count_(count) {}
Counter::~Counter() = default;
int Counter::plus(int amount) const { return count_ + amount; }

Point pointAt(double x) { return {x, x + 1, x + 2}; }

int measure(const std::string& text) { return static_cast<int>(text.size()); }
std::string title() { return "sixteen letters."; }

double sum(const double* values, std::size_t count) {
  return std::accumulate(values, values + count, 0.0);
}

int emit(Listener& listener, int events) {
  int total = 0;
  for (int event = 0; event < events; ++event) {
    total += listener.onEvent(event);
  }
  return total;
}

void fail() { throw std::runtime_error("it failed"); }
