#pragma once
#include <functional>
#include <stdexcept>

struct Event {
  int code;
};

class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;
  virtual bool accept(const Event& event, int& weight) = 0;

 protected:
  virtual Event* last(Event* fallback) const { return fallback; }
};

class Refusal : public std::runtime_error {
 public:
  int code() const { return 1; }

 private:
  Refusal(const Refusal&);
};

using Compare = int (*)(const Event* left, const Event* right);

inline int order(Compare compare) { return compare(nullptr, nullptr); }
inline void each(const std::function<void(int)>& action) { action(1); }
