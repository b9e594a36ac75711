// Holds the installed DLLs to what the binding relied on. The tool's platform/pe/reliance.cpp
// writes that record, and describes its lines.
#include <cstring>
#include <span>
#include <unordered_map>

#include "cxxtract/platform/reliance_text.h"
#include "cxxtract/stub.h"
#include "modules.h"
#include "pe_identity.h"
#include "pe_image.h"

extern "C" const char cxxtract_reliance[];

namespace cxxtract::platform {
namespace {

using Exports = std::vector<PeImage::Export>;

// Empty if the file cannot be read.
std::string identityOf(HMODULE module) {
  HANDLE file =
      CreateFileW(pathOf(module).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    return "";
  }
  std::string identity;
  if (HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr)) {
    if (const void* bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0)) {
      identity = identityOfDll({static_cast<const char*>(bytes), GetFileSize(file, nullptr)});
      UnmapViewOfFile(bytes);
    }
    CloseHandle(mapping);
  }
  CloseHandle(file);
  return identity;
}

std::string textOfPath(HMODULE module) {
  const std::wstring path = pathOf(module);
  std::string text(3 * path.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, path.data(), path.size(), text.data(), text.size(),
                                  nullptr, nullptr));
  return text;
}

// What the record says of one library, and the DLL that was loaded for it.
struct Section {
  std::string_view lines;
  HMODULE module;
};

std::vector<Section> changedLibraries() {
  std::vector<Section> changed;
  std::string_view record = cxxtract_reliance;
  for (take(record, "\nlibrary "); !record.empty();) {
    std::string_view lines = take(record, "\nlibrary ");
    const std::string_view identity = take(lines, " ");
    HMODULE module = moduleNamed(std::string(take(lines, "\n")).c_str());
    // One with no path is bundled, and differs only if the binder has renamed its imports.
    if (take(lines, "\n").starts_with("path ") && module != nullptr &&
        identityOf(module) != identity) {
      changed.push_back({lines, module});
    }
  }
  return changed;
}

// An export has no size, so it is taken to reach the next one. Empty if there is none.
std::span<void* const> wordsOf(std::string_view name, const Exports& exports) {
  const auto found = std::ranges::find(exports, name, &PeImage::Export::name);
  if (found == exports.end()) {
    return {};
  }
  const auto* start = static_cast<void* const*>(found->address);
  MEMORY_BASIC_INFORMATION pages{};
  VirtualQuery(start, &pages, sizeof pages);
  const void* end = static_cast<char*>(pages.BaseAddress) + pages.RegionSize;
  for (const PeImage::Export& other : exports) {
    end = other.address > start ? std::min(end, other.address) : end;
  }
  return {start, static_cast<size_t>(static_cast<void* const*>(end) - start)};
}

// A slot that has another function may only have a new override. So a method has moved only if it
// is found in another slot.
bool hasMoved(std::span<void* const> vtable, size_t slot, const void* method) {
  return method != nullptr && (slot >= vtable.size() || vtable[slot] != method) &&
         std::ranges::find(vtable, method) != vtable.end();
}

// Empty if all that can be seen is as it was.
std::string findDifference(const Section& section) {
  const Exports exports = PeImage(section.module).exports();
  std::unordered_map<uint32_t, const void*> methods;
  for (const PeImage::Export& symbol : exports) {
    methods.emplace(hashOfExport(symbol.name), symbol.address);
  }
  std::string_view object;
  std::span<void* const> words;
  for (std::string_view lines = section.lines; !lines.empty();) {
    std::string_view line = take(lines, "\n");
    const std::string_view kind = take(line, " ");
    const size_t slot = line.empty() ? 0 : takeNumber(line);
    if (kind == "object") {
      object = line;
      words = wordsOf(object, exports);
    } else if (kind == "method" ? hasMoved(words, slot, methods[takeNumber(line)])
                                : kind == "offset" && slot < words.size() &&
                                      reinterpret_cast<intptr_t>(words[slot]) != takeNumber(line)) {
      return describeMove(object, kind);
    }
  }
  return "";
}

}  // namespace
}  // namespace cxxtract::platform

// Each returns text from malloc, or null.

// Why the binding cannot use the libraries that were loaded.
CXXTRACT_EXPORT char* cxxtract_misfit() {
  namespace platform = cxxtract::platform;
  for (const auto& section : platform::changedLibraries()) {
    if (const std::string difference = platform::findDifference(section); !difference.empty()) {
      return _strdup(
          platform::describeMisfit(platform::textOfPath(section.module), difference).c_str());
    }
  }
  return nullptr;
}

// A library whose code is no longer that from which contracts were read.
CXXTRACT_EXPORT char* cxxtract_unread_library() {
  for (const auto& section : cxxtract::platform::changedLibraries()) {
    if (section.lines.starts_with("read")) {
      return _strdup(cxxtract::platform::textOfPath(section.module).c_str());
    }
  }
  return nullptr;
}
