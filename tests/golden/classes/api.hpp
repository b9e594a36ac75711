#pragma once
#include <cstdint>

/// How a length is counted.
enum class Unit : std::uint8_t {
  Metre,  ///< The *usual* one.
  Foot = 200
};

/**
 * @brief A place on the plane.
 *
 * Compare two with `a == b`, and mind that x < y & y > x mean nothing here.
 */
struct Point {
  int x, y;

  /**
   * Moves it.
   * @param by how far, along both axes
   * @return the new @p x
   */
  int shift(int by = 1) { return x += by, y += by, x; }
  Point operator-() const { return {-x, -y}; }
  bool operator==(const Point&) const = default;
  explicit operator bool() const { return x || y; }
};

class Length {
 public:
  Length(const Point& to) : value_(to.x) {}
  long double exact() const { return value_; }
  [[deprecated("use exact")]] unsigned wait() const { return value_; }

 private:
  int value_;
};

template <class T>
struct Box {
  T content;
};
using UnitBox = Box<Unit>;

struct Parcel : UnitBox {
  Parcel(const Parcel&) = delete;
  ~Parcel() {}
  static constexpr int kMost = 3;
};

namespace util {
inline int pick(int) { return 1; }
inline int pick(unsigned short) { return 2; }
inline __int128 measure(Length length, const char* name) { return *name; }
template <class T>
T zero() {
  return T() * 0;
}
}  // namespace util
