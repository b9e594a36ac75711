// Finds what the binder calls, in the table that the tool's platform/pe/symbol_list.cpp writes.
#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>

#include "cxxtract/platform.h"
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

// Here, that of the function in this DLL which has the address, if the binder may call it.
std::string_view cxxtract::platform::symbolAt(const void* address) {
  DWORD64 base = 0;
  const RUNTIME_FUNCTION* function =
      RtlLookupFunctionEntry(reinterpret_cast<DWORD64>(address), &base, nullptr);
  if (function == nullptr || base != reinterpret_cast<DWORD64>(&__ImageBase)) {
    return {};
  }
  for (const cxxtract_symbol& symbol : std::span(cxxtract_symbols, cxxtract_symbol_count)) {
    if (symbol.dll == 0 && symbol.target == function->BeginAddress) {
      return at(symbol.name);
    }
  }
  return {};
}

// The function or variable that a program would be linked to, or null.
CXXTRACT_EXPORT void* cxxtract_find(const char* name) {
  const cxxtract_symbol* end = cxxtract_symbols + cxxtract_symbol_count;
  const cxxtract_symbol* found = std::partition_point(
      cxxtract_symbols, end,
      [&](const cxxtract_symbol& symbol) { return std::strcmp(at(symbol.name), name) < 0; });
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
