#include "modules.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "cxxtract/platform.h"
#include "cxxtract/stub.h"

// As psapi.h would name it for Windows 7, where it needs no further DLL.
extern "C" __declspec(dllimport) BOOL K32EnumProcessModules(HANDLE, HMODULE*, DWORD, DWORD*);

namespace cxxtract::platform {
namespace {

constexpr DWORD kLongestPath = 32768;

struct Named {
  std::string name;
  HMODULE module;
  const Named* earlier;
};

constinit std::atomic<const Named*> lastNamed = nullptr;

bool startsWith(const std::wstring& path, const std::wstring& start) {
  const int size = static_cast<int>(start.size());
  return path.size() >= start.size() &&
         CompareStringOrdinal(path.data(), size, start.data(), size, TRUE) == CSTR_EQUAL;
}

}  // namespace

HMODULE moduleNamed(const char* name) {
  for (const Named* named = lastNamed; named != nullptr; named = named->earlier) {
    if (_stricmp(named->name.c_str(), name) == 0) {
      return named->module;
    }
  }
  return LoadLibraryExA(name, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

std::vector<HMODULE> modulesOfBinding() {
  std::vector<HMODULE> modules;
  for (const Named* named = lastNamed; named != nullptr; named = named->earlier) {
    modules.push_back(named->module);
  }
  std::ranges::reverse(modules);
  return modules;
}

HMODULE thisModule() { return static_cast<HMODULE>(const_cast<void*>(libraryAt(&lastNamed))); }

std::vector<HMODULE> modulesOfProcess() {
  std::vector<HMODULE> modules;
  for (DWORD needed = 256 * sizeof(HMODULE); needed > modules.size() * sizeof(HMODULE);) {
    modules.resize(needed / sizeof(HMODULE));
    // It fails if another thread changes the list meanwhile.
    while (K32EnumProcessModules(GetCurrentProcess(), modules.data(),
                                 modules.size() * sizeof(HMODULE), &needed) == 0 &&
           GetLastError() == ERROR_PARTIAL_COPY) {
    }
    modules.resize(std::min(modules.size(), needed / sizeof(HMODULE)));
  }
  return modules;
}

std::wstring pathOf(HMODULE module) {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), kLongestPath));
  return path;
}

// A service's temporary folder is below both, so only parts of them count.
bool isOfSystem(HMODULE module) {
  std::wstring root(MAX_PATH, L'\0');
  root.resize(GetSystemWindowsDirectoryW(root.data(), MAX_PATH));
  const std::wstring system = root + L"\\System32\\";
  const std::wstring path = pathOf(module);
  return startsWith(path, root + L"\\WinSxS\\") ||
         (startsWith(path, system) && path.find(L'\\', system.size()) == std::wstring::npos);
}

void* findSymbol(const char* name) {
  for (HMODULE module : modulesOfProcess()) {
    if (void* found = exportOf(module, name)) {
      return found;
    }
  }
  return nullptr;
}

const void* libraryAt(const void* address) {
  void* base = nullptr;
  return RtlPcToFileHeader(const_cast<void*>(address), &base);
}

}  // namespace cxxtract::platform

// The binder calls this for each of the binding's DLLs, before anything else.
CXXTRACT_EXPORT void cxxtract_note_module(const char* name, HMODULE module) {
  namespace platform = cxxtract::platform;
  platform::lastNamed = new platform::Named{name, module, platform::lastNamed};
}
