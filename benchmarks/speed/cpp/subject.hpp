// One of each kind of call. What is not inline is in libsubject.so.
#pragma once

#include <cstddef>
#include <string>

inline int add(int a, int b) { return a + b; }
int subtract(int a, int b);

/// Has a loop, so it is never a critical call.
int greatestDivisor(int a, int b);

class Counter {
 public:
  explicit Counter(int count);
  virtual ~Counter();
  int count() const { return count_; }
  virtual int plus(int amount) const;
  virtual int times(int factor) const { return count_ * factor; }

  int step = 2;

 private:
  int count_;
};

struct Point {
  double x;
  double y;
  double z;
};
Point pointAt(double x);

int measure(const std::string& text);
std::string title();

double sum(const double* values, std::size_t count);

class Listener {
 public:
  virtual ~Listener() = default;
  virtual int onEvent(int event) = 0;
};
int emit(Listener& listener, int events);

void fail();
