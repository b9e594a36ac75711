#include "reader/machine/short_code.h"

#include <algorithm>
#include <map>

namespace cxxtract::reader {
namespace {

constexpr size_t kMostBytes = 512;

class Proof {
 public:
  Proof(llvm::ArrayRef<std::uint8_t> code, Address start, ControlOf controlOf)
      : code_(code), start_(start), end_(start), controlOf_(controlOf) {}

  /// Whether every path from here returns to the caller. `depth` is what lies on top of the return
  /// address.
  bool returnsFrom(Address address, std::int64_t depth) {
    const auto [visit, isNew] = visits_.try_emplace(address, Visit{depth});
    if (!isNew) {
      return visit->second.isDone && visit->second.depth == depth;
    }
    const std::optional<Control> control =
        address >= start_ && address - start_ < code_.size()
            ? controlOf_(code_.drop_front(address - start_), address)
            : std::nullopt;
    if (!control) {
      return false;
    }
    end_ = std::max(end_, control->end);
    depth += control->pushed;
    const bool returns = !control->runsOn && !control->target;
    visit->second.isDone = (returns ? depth == 0 : depth >= 0) &&
                           (!control->runsOn || returnsFrom(control->end, depth)) &&
                           (!control->target || returnsFrom(*control->target, depth));
    return visit->second.isDone;
  }

  [[nodiscard]] llvm::ArrayRef<std::uint8_t> bytesRead() const {
    return code_.take_front(end_ - start_);
  }

 private:
  /// To reach an instruction that is not done is to loop.
  struct Visit {
    std::int64_t depth = 0;
    bool isDone = false;
  };

  llvm::ArrayRef<std::uint8_t> code_;
  Address start_;
  Address end_;
  ControlOf controlOf_;
  std::map<Address, Visit> visits_;
};

}  // namespace

llvm::ArrayRef<std::uint8_t> shortCodeAt(const Image& image, Address function,
                                         ControlOf controlOf) {
  const Segment* segment = image.segmentAt(function);
  if (!image.unwinding || segment == nullptr || !segment->isCode) {
    return {};
  }
  llvm::ArrayRef<std::uint8_t> code = image.bytesAt(function).take_front(kMostBytes);
  if (const std::optional<Extent> extent = image.unwinding->functionAt(function)) {
    code = code.take_front(extent->end - function);
  }
  Proof proof(code, function, controlOf);
  return proof.returnsFrom(function, 0) ? proof.bytesRead() : llvm::ArrayRef<std::uint8_t>();
}

}  // namespace cxxtract::reader
