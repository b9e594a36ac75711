// Finds what the binder calls, in the table that the tool's platform/pe/symbol_list.cpp writes.
#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "cxxtract/stub.h"
#include "modules.h"

// Each member is a distance from the start of this DLL.
struct cxxtract_symbol {
  uint32_t name;
  uint32_t target;  // the function or variable; with a `dll`, its name there, or "#ORDINAL"
  uint32_t dll;     // 0 for this one
};

extern "C" const uint32_t cxxtract_symbol_count;
extern "C" const cxxtract_symbol cxxtract_symbols[];
extern "C" IMAGE_DOS_HEADER __ImageBase;

namespace {

char* at(uint32_t distance) { return reinterpret_cast<char*>(&__ImageBase) + distance; }

}  // namespace

// The function or variable that a program would be linked to, or null.
CXXTRACT_EXPORT void* cxxtract_find(const char* name) {
  const cxxtract_symbol* end = cxxtract_symbols + cxxtract_symbol_count;
  const cxxtract_symbol* found =
      std::partition_point(cxxtract_symbols, end, [&](const cxxtract_symbol& symbol) {
        return std::strcmp(at(symbol.name), name) < 0;
      });
  if (found == end || std::strcmp(at(found->name), name) != 0) {
    return nullptr;
  }
  char* target = at(found->target);
  if (found->dll == 0) {
    return target;
  }
  const HMODULE dll = cxxtract::platform::moduleNamed(at(found->dll));
  const char* exported = *target == '#' ? MAKEINTRESOURCEA(std::atoi(target + 1)) : target;
  return dll == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(dll, exported));
}
