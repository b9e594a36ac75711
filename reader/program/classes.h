// Finds the overriders of a virtual function, from the Itanium ABI's RTTI and vtables.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reader/program/program.h"

namespace cxxtract::reader {

class Classes {
 public:
  explicit Classes(const Program& program) : program_(program) {}

  /// In all the images, but for the subclasses that call Java. Empty if some may be missing.
  /// The function is given by the `typeid` name of its class, and its offset in the vtable.
  std::vector<Location> overridersOf(const std::string& className, std::int32_t slot);

  /// Whether it is the start of a vtable, or where its functions start.
  [[nodiscard]] bool isVtable(Location location) const;

 private:
  struct Base {
    std::string name;
    std::optional<std::int64_t> offset;  // none for a virtual one
  };
  struct Vtable {
    std::int64_t offset = 0;  // of the part of the object that points at it
    Location functions;
  };
  /// Classes of one name in several images, or in several unnamed namespaces, count as one.
  struct Class {
    std::vector<Base> derived;
    std::vector<Vtable> vtables;
    bool callsJava = false;
  };

  void scan(std::uint32_t image);
  void addBases(Location typeInfo, llvm::StringRef kind);
  [[nodiscard]] llvm::StringRef kindOf(Location typeInfo) const;
  [[nodiscard]] llvm::StringRef nameOf(Location typeInfo) const;
  bool collect(const Base& part, std::int32_t slot, int& stepsLeft, std::vector<Location>& found);

  const Program& program_;
  std::uint32_t scanned_ = 0;
  std::map<std::string, Class, std::less<>> classes_;
};

}  // namespace cxxtract::reader
