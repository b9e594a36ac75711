#include "elf_program.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <algorithm>
#include <initializer_list>
#include <iterator>

namespace cxxtract::platform {
namespace {

using Images = std::span<const ElfImage>;
using Kind = ElfImage::Import::Kind;

// The C and C++ runtimes already use these, so a second allocator or unwinder would be handed what
// belongs to the first.
bool isProcessWide(std::string_view name) {
  for (const std::string_view prefix :
       {"_Znw", "_Zna", "_Zdl", "_Zda", "_Unwind_", "__cxa_", "__gxx_", "__libc_"}) {
    if (name.starts_with(prefix)) {
      return true;
    }
  }
  const std::initializer_list<std::string_view> allocator{
      "malloc",   "calloc",        "realloc",        "reallocarray",
      "memalign", "aligned_alloc", "posix_memalign", "malloc_usable_size",
      "valloc",   "pvalloc",       "free",           "free_aligned_sized",
      "cfree",    "free_sized"};
  return std::ranges::find(allocator, name) != allocator.end();
}

bool isCxx(const char* name) { return name[0] == '_' && name[1] == 'Z'; }
bool isC(const char* name) { return !isCxx(name); }
bool isAny(const char* /*name*/) { return true; }

bool has(Images images, const ElfImage& image) {
  return std::ranges::find(images, image) != images.end();
}

const ElfImage* findNamed(Images images, std::string_view name) {
  const auto found =
      std::ranges::find_if(images, [&](const ElfImage& image) { return image.answersTo(name); });
  return found == images.end() ? nullptr : &*found;
}

bool isVariable(const ElfSymbol& symbol) { return ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT; }

// Whether it leaves it to the dynamic linker which definition it uses.
bool refersTo(const ElfImage& image, std::string_view name) {
  return std::ranges::any_of(image.imports(isC),
                             [&](const ElfImage::Import& import) { return import.name == name; });
}

const ElfImage& rootOf(const ElfImage& stubs, Images loaded) {
  const ElfImage& previous = *(std::ranges::find(loaded, stubs) - 1);
  const std::vector<const char*> needed = previous.needed();
  return !needed.empty() && std::string_view(needed.front()) == stubs.path() ? previous : stubs;
}

void store(const ElfImage& image, void** slot, uintptr_t value) {
  if (void* held = *slot; held != reinterpret_cast<void*>(value)) {
    image.replace(slot, held, reinterpret_cast<void*>(value));
  }
}

// None of the image's code has run yet, so a descriptor's words can change one after the other.
void bindThreadLocal(const ElfImage& image, const ElfImage::Import& import, size_t module,
                     size_t offset) {
#ifdef __aarch64__
  if (import.kind == Kind::kThreadLocalDescriptor) {
    void** slot = import.slot;
    for (void* word : threadLocalDescriptor(module, offset)) {
      store(image, slot++, reinterpret_cast<uintptr_t>(word));
    }
    return;
  }
#endif
  store(image, import.slot, import.kind == Kind::kThreadLocalModule ? module : offset);
}

}  // namespace

std::vector<ElfImage> interposersAmong(Images loaded) {
  const std::vector<const char*> needed = loaded.front().needed();
  const ElfImage* end = needed.empty() ? nullptr : findNamed(loaded, needed.front());
  return {loaded.data(), end != nullptr ? end : loaded.data() + 1};
}

Program::Program(const ElfImage& stubs, Images loaded, std::span<const Program* const> others)
    : root_(rootOf(stubs, loaded)),
      scope_{stubs},
      interposers_(interposersAmong(loaded)),
      vagueOrder_(interposers_) {
  addNeeded(root_, loaded, others);
  for (size_t next = 0; next < scope_.size(); ++next) {
    addNeeded(ElfImage(scope_[next]), loaded, {});
  }
  const Images libraries = Images(scope_).subspan(1);
  for (const bool isOld : {true, false}) {
    std::ranges::copy_if(libraries, std::back_inserter(vagueOrder_), [&](const ElfImage& image) {
      return image.wasLoadedBefore(root_) == isOld && !has(vagueOrder_, image);
    });
  }
  vagueOrder_.push_back(stubs);
  std::ranges::copy_if(libraries, std::back_inserter(borrowed_), [&](const ElfImage& image) {
    return std::ranges::any_of(others, [&](const Program* other) {
      return has(other->scope_, image) && !image.wasLoadedBefore(other->root_);
    });
  });
  hasNamesakes_ = std::ranges::any_of(libraries, [&](const ElfImage& image) {
    return !image.soname().empty() && !has(scope_, *findNamed(loaded, image.soname()));
  });
}

void Program::addNeeded(const ElfImage& image, Images loaded,
                        std::span<const Program* const> others) {
  for (const std::string_view name : image.needed()) {
    const auto imported = std::ranges::find_if(
        others, [&](const Program* other) { return name == other->root_.path(); });
    if (imported != others.end()) {
      hasImports_ = true;
      std::ranges::copy_if((*imported)->vagueOrder_, std::back_inserter(vagueOrder_),
                           [&](const ElfImage& theirs) { return !has(vagueOrder_, theirs); });
    } else if (findNamed(scope_, name) == nullptr) {
      if (const ElfImage* library = findNamed(loaded, name)) {
        scope_.push_back(*library);
      }
    }
  }
}

std::vector<ElfImage> Program::freshImages() const {
  std::vector<ElfImage> fresh = scope_;
  std::erase_if(fresh, [&](const ElfImage& image) { return image.wasLoadedBefore(root_); });
  return fresh;
}

bool Program::isBorrowed(const ElfImage& image) const { return has(borrowed_, image); }

const ElfImage* Program::imageNamed(std::string_view name) const {
  const ElfImage* image = findNamed(scope_, name);
  // The binder's alias of a library defines nothing, and needs only that library.
  if (image != nullptr && image->symbols().gnuHashes == nullptr &&
      image->symbols().oldHashes == nullptr) {
    return findNamed(scope_, image->needed().front());
  }
  return image;
}

bool Program::contains(const void* address) const {
  return std::ranges::any_of(scope_, [&](const auto& image) { return image.contains(address); });
}

bool Program::opensLibraries() const {
  const auto isOpen = [](const char* name) { return std::string_view(name) == "dlopen"; };
  // The support code opens libraries too, so the stub library tells nothing.
  return std::ranges::any_of(Images(scope_).subspan(1),
                             [&](const auto& image) { return !image.imports(isOpen).empty(); });
}

Program::Definition Program::firstIn(Images images, const SymbolName& name) {
  for (const ElfImage& image : images) {
    if (const ElfSymbol* symbol = image.symbols().find(name)) {
      return {&image, symbol};
    }
  }
  return {};
}

// The C library is linked already, and cannot take another's definitions as it would in a program.
// So its own stand where the two must agree: for the `strdup` of an allocator that is not in use,
// and for a variable that both use, such as `optarg`.
Program::Definition Program::firstInLibraries(const SymbolName& name) const {
  const Images libraries = Images(scope_).subspan(1);
  const Definition first = firstIn(libraries, name);
  if (first.symbol == nullptr || name.text.starts_with("_Z")) {
    return first;
  }
  const ElfImage* libc = findNamed(libraries, LIBC_SO);
  const ElfSymbol* standard = libc != nullptr ? libc->symbols().find(name) : nullptr;
  if (standard == nullptr || standard == first.symbol) {
    return first;
  }
  const auto isOtherUser = [&](const ElfImage& image) {
    return image != *libc && refersTo(image, name.text);
  };
  const bool isCommonVariable = isVariable(*first.symbol) && isVariable(*standard) &&
                                first.symbol->st_size == standard->st_size &&
                                refersTo(*libc, name.text) &&
                                std::ranges::any_of(libraries, isOtherUser);
  const bool isOfAllocator = first.image->defines(SymbolName("malloc"));
  return isCommonVariable || isOfAllocator ? Definition{libc, standard} : first;
}

// Whether it is one of several copies that C++ takes for one thing. A library's weak C functions
// are not, and neither is anything of the C library's.
bool Program::isVague(const Definition& definition) const {
  const ElfSymbol& symbol = *definition.symbol;
  const ElfSymbols& symbols = definition.image->symbols();
  return ELF64_ST_BIND(symbol.st_info) != STB_GLOBAL &&
         (isCxx(symbols.names + symbol.st_name) ||
          (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC &&
           !symbols.versionOf(symbol).starts_with("GLIBC_")));
}

Program::Definition Program::lookUp(const SymbolName& name, bool isForCalls) const {
  Definition first = firstIn(Images(scope_).first(1), name);
  first = first.symbol != nullptr ? first : firstIn(interposers_, name);
  first = first.symbol != nullptr ? first : firstInLibraries(name);
  if (first.symbol == nullptr || isForCalls || !isVague(first)) {
    return first;
  }
  const Definition oldest = firstIn(vagueOrder_, name);
  return isVague(oldest) ? oldest : first;
}

// The loader has one definition of a unique symbol for the whole process. That is right, except for
// two versions of one library.
bool Program::isLeftToLoader(const Definition& definition) const {
  return ELF64_ST_BIND(definition.symbol->st_info) == STB_GNU_UNIQUE &&
         (!hasNamesakes_ || *definition.image == stubs());
}

void* Program::addressOf(const Definition& definition) const {
  const char* name = definition.image->symbols().names + definition.symbol->st_name;
  return isLeftToLoader(definition) ? dlsym(root_.handle(), name)
                                    : definition.image->addressOf(*definition.symbol);
}

void* Program::find(const SymbolName& name) const {
  if (isProcessWide(name.text) && !stubs().defines(name)) {
    if (void* shared = dlsym(RTLD_DEFAULT, name.text.data())) {
      return shared;
    }
  }
  const Definition definition = lookUp(name, false);
  if (definition.symbol != nullptr) {
    return addressOf(definition);
  }
  // The loader may know a library by further names, and so have more of them in scope.
  return name.version.empty() ? dlsym(root_.handle(), name.text.data()) : nullptr;
}

std::vector<ElfImage::Import> Program::bindOwnSymbols(const ElfImage& image, Images loaded,
                                                      bool isAnyShared) const {
  const Images earlier(loaded.begin(), std::ranges::find(loaded, root_));
  const bool hasCxxRivals = isAnyShared || hasImports_ || hasNamesakes_;
  const bool isStubs = image == stubs();
  std::vector<ElfImage::Import> imports =
      image.imports(hasCxxRivals || isStubs ? isAny : isC, &stubs());
  for (const ElfImage::Import& import : imports) {
    if (isStubs ? import.ownDefinition != nullptr
                : import.kind == Kind::kAddress && stubs().contains(*import.slot)) {
      bind(image, import, Images(scope_).first(1));
    } else if (hasCxxRivals || isC(import.name)) {
      bind(image, import, earlier);
    }
  }
  return imports;
}

void Program::bindCallsBefore(const Program& shared) const {
  for (const ElfImage& image : freshImages()) {
    for (const ElfImage::Import& import : image.imports(isAny)) {
      if (image.isUnbound(import)) {
        bind(image, import, shared.scope_);
      }
    }
  }
}

// It does nothing unless one of the rivals defines the symbol.
void Program::bind(const ElfImage& image, const ElfImage::Import& import, Images rivals) const {
  const SymbolName name(import.name, image.symbols().versionOf(*import.symbol));
  const auto isRival = [&](const ElfImage& rival) { return rival.defines(name); };
  const auto rivalCount = std::ranges::count_if(rivals, isRival);
  if (rivalCount == 0 || import.kind == Kind::kOther || isProcessWide(name.text)) {
    return;
  }
  const Definition own = lookUp(name, import.isForCalls());
  if (own.symbol == nullptr ||
      (image.isUnbound(import) && rivalCount == 1 && has(rivals, *own.image))) {
    return;
  }
  if (import.kind == Kind::kCall || import.kind == Kind::kAddress) {
    store(image, import.slot, reinterpret_cast<uintptr_t>(addressOf(own)) + import.addend);
  } else if (!isLeftToLoader(own)) {
    bindThreadLocal(image, import, own.image->threadLocalModule(),
                    own.symbol->st_value + import.addend);
  }
}

}  // namespace cxxtract::platform
