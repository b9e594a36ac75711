// Hand-written stubs for the interfaces in Sample.java.
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "stubgen/support/cxxtract/stub.h"

using cxxtract::slot;

namespace {

template <class T>
T& at(slot address) {
  return *reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

slot toSlot(const void* pointer) { return reinterpret_cast<slot>(pointer); }

std::string readText(slot text) { return {&at<char>(text), at<size_t>(text - 8)}; }

slot writeText(const std::string& text, slot buffer) {
  const slot block = text.size() < 1000 ? buffer : toSlot(std::malloc(text.size() + 9));
  at<size_t>(block) = text.size();
  std::memcpy(&at<char>(block + 8), text.c_str(), text.size() + 1);
  return block + 8;
}

std::atomic<int> live{0};
std::atomic<int> poisonedReads{0};
std::atomic<long> destructionOrder{0};

struct Point {
  double x, y;
  unsigned char level;
  int delta : 5;
  int cells[3];
  const char* label;
};

// Poisons itself when destroyed, and is never freed, so that a late use is seen and counted.
struct Node {
  Point point{};
  volatile int value;
  Node* peer = nullptr;
  int* numbers = nullptr;
  std::string* sink = nullptr;
  std::vector<char> payload;

  explicit Node(int initial) : value(initial) {
    if (initial < 0) throw std::invalid_argument("negative");
    ++live;
  }
  ~Node() {
    destructionOrder = (destructionOrder * 10 + read() % 10) % 1000000;
    value = -1;
    --live;
  }
  int read() const {
    if (value < 0) ++poisonedReads;
    return value;
  }
};

}  // namespace

struct Vehicle {
  int serial = 10;
  virtual ~Vehicle() = default;
};
struct Car : virtual Vehicle {
  int axle = 30;
};
struct Boat : virtual Vehicle {
  int hull = 20;
};
struct Amphibian : Car, Boat {};
struct Unbound : Amphibian {
  Node counted{1};
};

#define STUB(name, ...)                                                                         \
  CXXTRACT_STUB name([[maybe_unused]] slot a, [[maybe_unused]] slot b, [[maybe_unused]] slot c, \
                     [[maybe_unused]] slot d) try {                                             \
    __VA_ARGS__;                                                                                \
    return 0;                                                                                   \
  } catch (...) {                                                                               \
    return cxxtract::failed();                                                                  \
  }

// NOLINTBEGIN(readability-identifier-naming): these are symbols, spelled as stubs are.
CXXTRACT_EXPORT const char cxxtract_fingerprint[] = "sample-fingerprint";

STUB(identity, return a)
STUB(count_live, return live)
STUB(count_poisoned, return poisonedReads)
STUB(take_order, return destructionOrder.exchange(0))
STUB(throw_int, throw 5)
STUB(echo, return writeText(readText(a), b))
STUB(blob, return writeText(std::string("\xFF\0\x80", 3), a))
STUB(swap_ints, std::swap(at<int>(a), at<int>(b)))
STUB(double_all, for (slot i = 0; i < b; ++i) at<int>(a + 4 * i) *= 2)
STUB(halve, at<long double>(b) = at<long double>(a) / 2)
STUB(append, at<std::string>(a) += readText(b))
STUB(shift_all, for (slot i = 0; i < b; ++i) (&at<Point>(a))[i].x += 1)

STUB(string_new, return toSlot(new std::string(readText(a))))
STUB(string_read, return writeText(at<std::string>(a), b))
STUB(string_assign, at<std::string>(a) = readText(b))
STUB(string_delete, delete &at<std::string>(a))

STUB(point_new, at<Point>(c) = Point{cxxtract_double(a), cxxtract_double(b), 0, 0, {}, nullptr})
STUB(point_delete, delete &at<Point>(a))

STUB(node_new, return toSlot(new Node(static_cast<int>(a))))
STUB(node_from_point, return toSlot(new Node(static_cast<int>(at<Point>(a).x))))
STUB(node_same_value, return at<Node>(a).read() == at<Node>(b).read())
STUB(node_open, at<Node*>(b) = new Node(static_cast<int>(a)))
STUB(node_delete, at<Node>(a).~Node())
STUB(node_read, return at<Node>(a).read())
STUB(node_read_slowly, std::this_thread::yield(); return at<Node>(a).read())
STUB(node_read_with_peer, const Node* peer = at<Node>(a).peer;
     return at<Node>(a).read() * (peer != nullptr ? peer->read() : 1))
STUB(node_which, return 1)
STUB(node_which_const, return 2)
STUB(node_aim, at<Node>(a).peer = &at<Node>(b))
STUB(node_peer, return toSlot(at<Node>(a).peer))
STUB(node_watch, at<Node>(a).numbers = &at<int>(b))
STUB(node_bump, return ++at<Node>(a).numbers[0])
STUB(node_sink, at<Node>(a).sink = &at<std::string>(b))
STUB(node_log, *at<Node>(a).sink += "x")
STUB(node_fill, at<Node>(a).payload.assign(b, 1))

STUB(vehicle_make, return toSlot(static_cast<Boat*>(new Unbound)))
STUB(vehicle_delete, delete &at<Vehicle>(a))
STUB(car_vehicle, return toSlot(static_cast<Vehicle*>(&at<Car>(a))))
STUB(boat_vehicle, return toSlot(static_cast<Vehicle*>(&at<Boat>(a))))
STUB(read_hull, return at<Boat>(a).hull)
// NOLINTEND(readability-identifier-naming)
