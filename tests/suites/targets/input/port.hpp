// What differs between platforms, in each way that one Java API must bridge.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef _WIN32
using Id = std::int64_t;
using Handle = const char*;
#define ID Id
#define SEPARATOR ";"
#define LIMIT "none"
#define WINDOWS_FLAG 8
enum Mode { READ = 4, WRITE = 8, APPEND = 16, SHARE = 32 };
inline Handle handle() { return "console"; }
struct Console {
  int width = 80;
};
using Screen = Console;
inline int volume() { return 'C'; }
#else
using Id = std::int16_t;
using Handle = int;
#define ID std::int16_t
#define SEPARATOR ":"
#define LIMIT 255
enum Mode { READ = 1, WRITE = 2, APPEND = 2 };
inline Handle handle() { return 1; }
inline int* owner() { return nullptr; }
struct Terminal {
  int width = 80;
};
using Screen = Terminal;
struct Signal {
  int number = 9;
};
#endif

constexpr int kSame = 7;
constexpr int kLongSize = sizeof(long);

struct Row {
  char mark;
  long count;
  Id id;
  std::size_t size;
};

inline Screen screen() { return {}; }
inline Row row() { return {'x', -2, 3, 4}; }
inline long twice(long value) { return 2 * value; }
inline ID next(ID id) { return static_cast<Id>(id + 1); }
inline int bitsOf(Mode mode) { return mode; }
inline Mode writing() { return WRITE; }
inline std::vector<long> pair(long value) { return {value, value + 1}; }
inline bool isCharSigned() { return static_cast<char>(-1) < 0; }

// Java's names for these come from types that the platforms spell differently.
template <class T>
struct Box {
  T value;
};
inline Box<std::size_t> boxed(std::size_t value) { return {value}; }
inline std::size_t apply(const std::function<std::size_t(std::size_t)>& f) { return f(20); }
inline int pick(std::int64_t) { return 1; }
inline int pick(std::uint64_t) { return 2; }

struct Source {
  virtual ~Source() = default;
  virtual Id first(Id floor) { return floor; }
  virtual std::size_t size(std::size_t least) const = 0;
#ifndef _WIN32
  virtual int descriptor() { return 3; }
#endif
};
inline std::int64_t survey(Source& source) { return source.first(5) + source.size(10); }

struct Failure : std::runtime_error {
  explicit Failure(Id id) : std::runtime_error("failed"), id(id) {}
  Id id;
};
inline void fail() { throw Failure(6); }
