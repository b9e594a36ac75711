#include "churn.hpp"

#include <cjson/cJSON.h>

#include <cstdlib>
#include <cstring>
#include <string>

namespace {

struct Object {
  char bytes[64];
};

void* volatile latest = nullptr;

std::string document() {
  std::string text = "[";
  for (int id = 0; id < 20'000; ++id) {
    text += R"({"id":)" + std::to_string(id) + R"(,"name":"a record","tags":["one","two"]},)";
  }
  text.back() = ']';
  return text;
}

}  // namespace

Cell* newAndDelete(long times) {
  for (long i = 0; i < times; ++i) {
    auto* object = new Object;
    latest = object;
    delete object;
  }
  return static_cast<Cell*>(latest);
}

Cell* parseAndFree(long times) {
  static const std::string text = document();
  for (long i = 0; i < times; ++i) {
    cJSON* parsed = cJSON_Parse(text.c_str());
    latest = parsed;
    cJSON_Delete(parsed);
  }
  return static_cast<Cell*>(latest);
}

Cell* fillLarge(long value) {
  constexpr size_t kSize = size_t{1} << 30;
  latest = std::memset(std::malloc(kSize), static_cast<int>(value), kSize);
  return static_cast<Cell*>(latest);
}

Cell* freeLarge(long /*times*/) {
  std::free(latest);
  return nullptr;
}
