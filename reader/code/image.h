// A shared library, an object file or a module of IR, as it would lie in memory.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reader/code/operations.h"

namespace cxxtract::reader {

/// Somewhere that is not known, such as a variable of a thread.
inline constexpr Address kUnknownAddress = 0;

/// An image lies below this. The symbols that it imports are given addresses above.
inline constexpr Address kFirstImport = 0x6000'0000;
inline constexpr Address kImportSize = 256;

inline constexpr std::int32_t kWordSize = 8;

struct Segment {
  Address size = 0;
  llvm::ArrayRef<std::uint8_t> bytes;  // may be fewer than `size`
  bool isConstant = false;             // once it is loaded
  bool hasNoPointers = false;
  bool isCode = false;
};

struct Export {
  Address address = kUnknownAddress;
  bool isWeak = false;
};

struct Extent {
  Address start = 0;
  Address end = 0;
};

/// What the tables for exceptions tell about machine code.
class Unwinding {
 public:
  virtual ~Unwinding() = default;

  /// The function, or the part of one, that has this address.
  [[nodiscard]] virtual std::optional<Extent> functionAt(Address address) const = 0;

  /// For the call that has this address. None if the tables are damaged.
  virtual std::optional<Landing> landingOf(Address call) = 0;
};

/// Turns an image's code into operations.
class Lifter {
 public:
  virtual ~Lifter() = default;

  virtual Entry entryOf(Address function) = 0;
  virtual Block blockAt(Address address) = 0;

  /// Where a jump through a table may lead. Empty if that cannot be told.
  virtual std::vector<Address> casesOf(Address table, Address jump) = 0;
};

class Image {
 public:
  /// The address that stands for a symbol that is to be looked up by name.
  Address import(llvm::StringRef name);

  /// The name for such an address; empty for any other.
  [[nodiscard]] llvm::StringRef importAt(Address address) const;

  [[nodiscard]] const Segment* segmentAt(Address address) const;

  /// Up to the end of the segment.
  [[nodiscard]] llvm::ArrayRef<std::uint8_t> bytesAt(Address address) const;
  [[nodiscard]] std::optional<std::int64_t> numberAt(Address address) const;
  [[nodiscard]] llvm::StringRef textAt(Address address) const;
  [[nodiscard]] std::optional<Address> pointerAt(Address address) const;

  /// Zeroed bytes that last as long as the image.
  llvm::MutableArrayRef<std::uint8_t> allocate(size_t size);

  std::map<Address, Segment> segments;
  std::map<Address, Address> pointers;  // the words that hold an address at first
  /// What instructions of an object file refer to, where their bits could not say it.
  std::map<Address, Address> references;
  llvm::StringMap<Export> exports;
  // A DLL imports each symbol from a file that it names. Both names are in lower case.
  std::string fileName;
  llvm::StringMap<std::string> providers;
  bool isShared = false;  // its own definitions come first for it
  bool isStandard = false;
  std::unique_ptr<Unwinding> unwinding;  // only for machine code
  std::unique_ptr<Lifter> lifter;

 private:
  llvm::StringMap<Address> importAddresses_;
  std::vector<llvm::StringRef> imports_;
  std::vector<std::vector<std::uint8_t>> storage_;
};

}  // namespace cxxtract::reader
