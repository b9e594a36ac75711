// A stub library with the libraries that it needs, linked as they would be in a program of their
// own. The dynamic linker searches the JVM's libraries first, and those define names such as
// `gamma`, `error` and `verify`.
#ifndef CXXTRACT_PLATFORM_ELF_PROGRAM_H
#define CXXTRACT_PLATFORM_ELF_PROGRAM_H

#include <span>
#include <vector>

#include "elf_image.h"

namespace cxxtract::platform {

// The process's program and the preloaded libraries, which come before the first that it needs.
std::vector<ElfImage> interposersAmong(std::span<const ElfImage> loaded);

class Program {
 public:
  Program(const ElfImage& stubs, std::span<const ElfImage> loaded,
          std::span<const Program* const> others);

  [[nodiscard]] const ElfImage& stubs() const { return scope_.front(); }

  // What the binder opened: an empty library that needs the stub library, then its bundle, then the
  // roots of the bindings that it imports. Without one, it is the stub library.
  [[nodiscard]] const ElfImage& root() const { return root_; }

  // In the order in which they are searched.
  [[nodiscard]] const std::vector<ElfImage>& images() const { return scope_; }

  // Those that were not in the process before.
  [[nodiscard]] std::vector<ElfImage> freshImages() const;

  // Whether one of its libraries came into the process with an earlier program.
  [[nodiscard]] bool isBorrowed(const ElfImage& image) const;

  // The one that it was given for a library's name, or null.
  [[nodiscard]] const ElfImage* imageNamed(std::string_view name) const;

  [[nodiscard]] bool contains(const void* address) const;
  [[nodiscard]] bool opensLibraries() const;

  // The function or variable that its code would get for the name, or null.
  [[nodiscard]] void* find(const SymbolName& name) const;

  // Corrects what the dynamic linker has bound, or would bind, to a library that was there before.
  // Those have C++ names only if `isAnyShared`. Returns the imports of the fresh image that it
  // looked at, among which are all those with C names.
  std::vector<ElfImage::Import> bindOwnSymbols(const ElfImage& image,
                                               std::span<const ElfImage> loaded,
                                               bool isAnyShared) const;

  // Binds the calls that would go to another program once its symbols are shared.
  void bindCallsBefore(const Program& shared) const;

 private:
  struct Definition {
    const ElfImage* image = nullptr;
    const ElfSymbol* symbol = nullptr;
  };

  static Definition firstIn(std::span<const ElfImage> images, const SymbolName& name);
  void addNeeded(const ElfImage& image, std::span<const ElfImage> loaded,
                 std::span<const Program* const> others);
  [[nodiscard]] Definition lookUp(const SymbolName& name, bool isForCalls) const;
  [[nodiscard]] Definition firstInLibraries(const SymbolName& name) const;
  [[nodiscard]] bool isVague(const Definition& definition) const;
  [[nodiscard]] bool isLeftToLoader(const Definition& definition) const;
  [[nodiscard]] void* addressOf(const Definition& definition) const;
  void bind(const ElfImage& image, const ElfImage::Import& import,
            std::span<const ElfImage> rivals) const;

  ElfImage root_;
  std::vector<ElfImage> scope_;
  std::vector<ElfImage> interposers_;  // the process's own program, and LD_PRELOAD
  // Where an inline function or its static variable is taken from: the oldest copy, which other
  // code already uses, and else a library's, which can be shared with later stub libraries.
  std::vector<ElfImage> vagueOrder_;
  std::vector<ElfImage> borrowed_;
  bool hasImports_ = false;
  bool hasNamesakes_ = false;  // it bundles a library whose name another had taken
};

}  // namespace cxxtract::platform

#endif
