// Holds the loaded libraries to what the binding relied on. The tool's platform/elf/reliance.cpp
// writes that record, and describes its lines.
#include <dlfcn.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>

#include "cxxtract/platform/reliance_text.h"
#include "cxxtract/stub.h"
#include "service.h"

// Hidden, so that an earlier stub library cannot stand in for it.
extern "C" __attribute__((visibility("hidden"))) const char cxxtract_reliance[];

namespace cxxtract::platform {
namespace {

// What the record says of one library, and the library that was loaded for it.
struct Section {
  std::string_view name;
  std::string_view lines;
  const ElfImage* image;
};

std::vector<Section> changedLibraries() {
  std::vector<Section> changed;
  std::string_view record = cxxtract_reliance;
  for (take(record, "\nlibrary "); !record.empty();) {
    std::string_view lines = take(record, "\nlibrary ");
    const std::string_view identity = take(lines, " ");
    const std::string_view name = take(lines, "\n");
    const ElfImage* image = thisProgram().imageNamed(name);
    if (image != nullptr && image->identity() != identity) {
      changed.push_back({name, lines, image});
    }
  }
  return changed;
}

// A slot that has another function may only have a new override. So a method has moved only if it
// is found in another slot.
bool hasMoved(std::span<void* const> vtable, size_t slot, uint32_t hash) {
  for (const ElfImage& image : thisProgram().images()) {
    if (const ElfSymbol* method = image.symbols().find(SymbolName(hash))) {
      const void* address = image.addressOf(*method);
      return vtable[slot] != address && std::ranges::find(vtable, address) != vtable.end();
    }
  }
  return false;
}

// Empty if all that can be seen is as it was.
std::string findDifference(const Section& section) {
  const ElfSymbols& symbols = section.image->symbols();
  std::string_view object;
  std::span<void* const> words;
  for (std::string_view lines = section.lines; !lines.empty();) {
    std::string_view line = take(lines, "\n");
    const std::string_view kind = take(line, " ");
    if (kind == "symbol") {
      const std::string_view name = take(line, " ");
      if (symbols.find(SymbolName(name)) != nullptr &&
          symbols.find(SymbolName(name, line)) == nullptr) {
        return std::string(name) + " no longer has the version " + std::string(line);
      }
    } else if (kind == "object") {
      const size_t size = takeNumber(line);
      object = take(line, " ");
      const ElfSymbol* symbol = symbols.find(SymbolName(object, line));
      if (symbol != nullptr && symbol->st_size != size) {
        return demangled(object) + " has " + std::to_string(symbol->st_size) +
               " bytes instead of " + std::to_string(size);
      }
      words = {symbol != nullptr ? static_cast<void**>(section.image->addressOf(*symbol)) : nullptr,
               symbol != nullptr ? size / sizeof(void*) : 0};
    } else if ((kind == "method" || kind == "offset") && !words.empty()) {
      const size_t slot = takeNumber(line);
      const long long value = takeNumber(line);
      if (kind == "method" ? hasMoved(words, slot, value)
                           : reinterpret_cast<intptr_t>(words[slot]) != value) {
        return describeMove(object, kind);
      }
    }
  }
  return "";
}

// The file that the dynamic linker would have loaded if the name had been free, or empty.
std::string fileMeantBy(std::string_view name) {
  for (const ElfImage& user : thisProgram().images()) {
    const std::vector<const char*> needed = user.needed();
    Dl_serinfo size;
    if (std::ranges::find(needed, name) == needed.end() ||
        dlinfo(user.handle(), RTLD_DI_SERINFOSIZE, &size) != 0) {
      continue;
    }
    std::vector<Dl_serinfo> buffer(size.dls_size / sizeof size + 1, size);
    dlinfo(user.handle(), RTLD_DI_SERINFO, buffer.data());
    const Dl_serpath* folders = buffer.front().dls_serpath;
    for (const Dl_serpath& folder : std::span(folders, size.dls_cnt)) {
      const std::string file = std::string(folder.dls_name) + "/" + std::string(name);
      if (struct stat status; stat(file.c_str(), &status) == 0) {
        return file;
      }
    }
    break;
  }
  return "";
}

bool isSameFile(const char* first, const char* second) {
  struct stat one;
  struct stat other;
  return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

std::string findMisfit(const Section& section) {
  const std::string name(section.name);
  // The user has no say in what the JVM has loaded, such as a zlib of its own. That is an upgrade.
  if (thisProgram().isBorrowed(*section.image)) {
    const std::string meant = fileMeantBy(name);
    if (!meant.empty() && !isSameFile(meant.c_str(), section.image->path())) {
      return "it needs " + meant + ", but the process already has another " + name + ", from " +
             section.image->path() + ". Bind with --bundle, or use one version for both";
    }
  }
  return describeMisfit(section.image->path(), findDifference(section));
}

// Null unless all the image's words for the name agree, since a call may go through any of them.
void* targetOfImport(const ElfImage& image, const char* name) {
  void* target = nullptr;
  for (const ElfImage::Import& import : image.imports([](const char*) { return true; })) {
    if (std::strcmp(import.name, name) == 0) {
      if (target != nullptr && target != *import.slot) {
        return nullptr;
      }
      target = *import.slot;
    }
  }
  return target;
}

}  // namespace
}  // namespace cxxtract::platform

// Each returns text from malloc, or null.

// Why the binding cannot use the libraries that were loaded.
CXXTRACT_EXPORT char* cxxtract_misfit() {
  for (const auto& section : cxxtract::platform::changedLibraries()) {
    if (const std::string misfit = cxxtract::platform::findMisfit(section); !misfit.empty()) {
      return strdup(misfit.c_str());
    }
  }
  return nullptr;
}

// A library whose code is no longer that from which contracts were read.
CXXTRACT_EXPORT char* cxxtract_unread_library() {
  for (const auto& section : cxxtract::platform::changedLibraries()) {
    if (section.lines.starts_with("read")) {
      return strdup(section.image->path());
    }
  }
  return nullptr;
}

// The function or variable that a program would be linked to, in the version that was bound; or
// null. For "@NAME", the function that the stubs' calls of NAME now reach.
CXXTRACT_EXPORT void* cxxtract_find(const char* name) {
  namespace platform = cxxtract::platform;
  const platform::Program& program = platform::thisProgram();
  if (*name == '@') {
    return platform::targetOfImport(program.stubs(), name + 1);
  }
  std::string_view version;
  if (!program.stubs().defines(platform::SymbolName(name))) {
    const std::string start = std::string("\nsymbol ") + name + " ";
    if (const char* line = std::strstr(cxxtract_reliance, start.c_str())) {
      version = {line + start.size(), std::strcspn(line + start.size(), "\n")};
    }
  }
  return program.find(platform::SymbolName(name, version));
}
