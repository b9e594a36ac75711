#include "cxx_runtimes.h"

#include <dlfcn.h>

#include <algorithm>
#include <iterator>

#include "elf_program.h"

namespace cxxtract::platform {
namespace {

using Images = std::span<const ElfImage>;
using Import = ElfImage::Import;

enum class Kind : uint8_t { kNone, kLibstdcxx, kLibcxx };

Kind kindNamed(std::string_view file) {
  if (file.starts_with("libc++.so") || file.starts_with("libc++abi.so")) {
    return Kind::kLibcxx;
  }
  return file.starts_with("libstdc++.so") ? Kind::kLibstdcxx : Kind::kNone;
}

// Which runtime it is, or has linked in.
Kind kindOf(const ElfImage& image) {
  return image.defines(SymbolName("__cxa_current_primary_exception")) ? Kind::kLibcxx
                                                                      : kindNamed(image.soname());
}

Kind kindUsedBy(const ElfImage& image) {
  Kind kind = kindOf(image);
  for (const char* name : image.needed()) {
    kind = kind == Kind::kNone ? kindNamed(name) : kind;
  }
  return kind;
}

std::vector<ElfImage> runtimesIn(Images images, Kind kind) {
  std::vector<ElfImage> runtimes;
  std::ranges::copy_if(images, std::back_inserter(runtimes),
                       [&](const ElfImage& image) { return kindOf(image) == kind; });
  return runtimes;
}

void* firstIn(Images images, const SymbolName& name) {
  for (const ElfImage& image : images) {
    if (const ElfSymbol* symbol = image.symbols().find(name)) {
      return image.addressOf(*symbol);
    }
  }
  return nullptr;
}

void point(const ElfImage& image, const Import& import, void* target) {
  if (target != nullptr && (import.isForCalls() || import.kind == Import::Kind::kAddress)) {
    image.replace(import.slot, *import.slot, static_cast<char*>(target) + import.addend);
  }
}

}  // namespace

CxxRuntimes::CxxRuntimes(Images loaded)
    : loaded_(loaded), hasLibcxx_(!runtimesIn(loaded, Kind::kLibcxx).empty()) {
  if (!hasLibcxx_) {
    return;
  }
  const void* personality = dlsym(RTLD_DEFAULT, "__gxx_personality_v0");
  for (const ElfImage& image : loaded) {
    global_ = image.contains(personality) ? &image : global_;
  }
}

void CxxRuntimes::bind(const ElfImage& image, Images scope) const {
  if (!hasLibcxx_) {
    return;
  }
  bindUnwinder(image);
  const Kind own = kindUsedBy(image);
  if (own == Kind::kNone || global_ == nullptr || kindOf(*global_) == own) {
    return;
  }
  const std::vector<ElfImage> rivals =
      runtimesIn(loaded_, own == Kind::kLibcxx ? Kind::kLibstdcxx : Kind::kLibcxx);
  const auto isRival = [&](const ElfImage& other) {
    return std::ranges::find(rivals, other) != rivals.end();
  };
  // A preloaded allocator still comes first.
  std::vector<ElfImage> providers = interposersAmong(loaded_);
  std::erase_if(providers, isRival);
  std::ranges::copy(runtimesIn(scope, own), std::back_inserter(providers));
  for (const Import& import : image.imports([](const char* name) { return name[0] == '_'; })) {
    const SymbolName name(import.name);
    const bool isUnbound = image.isUnbound(import);
    if (std::ranges::any_of(rivals, [&](const ElfImage& rival) {
          return isUnbound ? rival.defines(name) : rival.contains(*import.slot);
        })) {
      point(image, import, firstIn(providers, name));
    }
  }
}

// libc++ brings an unwinder of its own, but works with GCC's, which the C library uses too. That
// one calls its own functions by name, so it must be kept from the other's as well.
void CxxRuntimes::bindUnwinder(const ElfImage& image) const {
  const auto gcc = std::ranges::find(loaded_, "libgcc_s.so.1", &ElfImage::soname);
  if (gcc == loaded_.end()) {
    return;
  }
  for (const Import& import : image.imports(
           [](const char* name) { return std::string_view(name).starts_with("_Unwind_"); })) {
    point(image, import, firstIn({&*gcc, 1}, SymbolName(import.name)));
  }
}

}  // namespace cxxtract::platform
