#include "reader/pe/function_table.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Win64EH.h>

#include <algorithm>

#include "reader/files/call_sites.h"
#include "reader/pe/records.h"

namespace cxxtract::reader {
namespace {

namespace eh = llvm::Win64EH;
using Function = eh::RuntimeFunction;

constexpr int kLongestChain = 32;
constexpr unsigned kHasHandler = eh::UNW_ExceptionHandler | eh::UNW_TerminateHandler;

class FunctionTable : public Unwinding {
 public:
  FunctionTable(const Image& image, llvm::ArrayRef<Extent> tables) : image_(image) {
    for (const Extent table : tables) {
      llvm::append_range(
          functions_,
          recordsAt<Function>(image, table.start, (table.end - table.start) / sizeof(Function)));
    }
    std::ranges::stable_sort(functions_, {}, startOf);
  }

  [[nodiscard]] std::optional<Extent> functionAt(Address address) const override {
    if (const Function* function = find(address)) {
      return extentOf(*function);
    }
    // A function that calls nothing needs no entry. Those between two others count as one.
    const Segment* segment = image_.segmentAt(address);
    if (segment == nullptr || !segment->isCode) {
      return std::nullopt;
    }
    const Address start = std::prev(image_.segments.upper_bound(address))->first;
    const Address end = start + segment->size;
    const auto next = std::ranges::upper_bound(functions_, address, {}, startOf);
    return Extent{
        next == functions_.begin() ? start : std::max<Address>(start, next[-1].EndAddress),
        next == functions_.end() ? end : std::min(end, startOf(*next))};
  }

  std::optional<Landing> landingOf(Address call) override {
    const Function* function = find(call);
    if (function == nullptr) {
      return Landing();
    }
    const auto [entry, isNew] = sites_.try_emplace(function->StartAddress);
    if (isNew) {
      entry->second = sitesOf(*function);
    }
    return entry->second ? std::optional(Landing{entry->second->padOf(call)}) : std::nullopt;
  }

 private:
  static Address startOf(const Function& function) { return function.StartAddress; }
  static Extent extentOf(const Function& function) {
    return {function.StartAddress, function.EndAddress};
  }

  [[nodiscard]] const Function* find(Address address) const {
    const auto next = std::ranges::upper_bound(functions_, address, {}, startOf);
    return next != functions_.begin() && address < next[-1].EndAddress ? &next[-1] : nullptr;
  }

  /// None for a handler that is not GCC's, as where that leads cannot be told.
  [[nodiscard]] std::optional<CallSites> sitesOf(Function function) const try {
    for (int links = 0; links < kLongestChain; ++links) {
      // Four bytes, two for each step of the prologue, and then a handler or the part before.
      const auto header = recordsAt<std::uint8_t>(image_, function.UnwindInfoOffset, 4);
      const unsigned flags = header[0] >> 3;
      const Address rest = function.UnwindInfoOffset + 4 + (2 * llvm::alignTo(header[2], 2));
      if ((flags & eh::UNW_ChainInfo) != 0) {
        function = recordAt<Function>(image_, rest);
      } else if ((flags & kHasHandler) == 0) {
        return CallSites();
      } else {
        return links == 0 ? gccSitesAt(rest + sizeof(Address), extentOf(function)) : std::nullopt;
      }
    }
    return std::nullopt;
  } catch (const Damaged&) {
    return std::nullopt;
  }

  /// A handler that was linked in has no name, so its table is known by its form.
  [[nodiscard]] std::optional<CallSites> gccSitesAt(Address table, Extent function) const {
    namespace dwarf = llvm::dwarf;
    constexpr unsigned kTypes =
        dwarf::DW_EH_PE_indirect | dwarf::DW_EH_PE_pcrel | dwarf::DW_EH_PE_sdata4;
    const auto encodings = recordsAt<std::uint8_t>(image_, table, 2);
    CallSites sites;
    const bool isGccs = encodings[0] == dwarf::DW_EH_PE_omit &&
                        (encodings[1] == dwarf::DW_EH_PE_omit ||
                         encodings[1] == dwarf::DW_EH_PE_absptr || encodings[1] == kTypes) &&
                        sites.read(image_, table, function.start) && sites.areWithin(function);
    return isGccs ? std::optional(sites) : std::nullopt;
  }

  const Image& image_;
  std::vector<Function> functions_;
  std::map<Address, std::optional<CallSites>> sites_;
};

}  // namespace

std::unique_ptr<Unwinding> readFunctionTables(const Image& image, llvm::ArrayRef<Extent> tables) {
  return std::make_unique<FunctionTable>(image, tables);
}

}  // namespace cxxtract::reader
