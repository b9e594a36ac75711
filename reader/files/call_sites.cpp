#include "reader/files/call_sites.h"

#include <algorithm>

#include "reader/files/cursor.h"

namespace cxxtract::reader {

bool CallSites::read(const Image& image, Address table, Address function) {
  Cursor cursor(image, table);
  const std::uint8_t padEncoding = cursor.byte();
  const Address pads =
      padEncoding == llvm::dwarf::DW_EH_PE_omit ? function : cursor.pointer(padEncoding);
  if (cursor.byte() != llvm::dwarf::DW_EH_PE_omit) {
    cursor.number();  // where the types are
  }
  const std::uint8_t encoding = cursor.byte();
  const std::uint64_t size = cursor.number();
  for (const std::uint64_t end = cursor.address() + size;
       cursor.address() < end && cursor.isGood();) {
    const Address first = function + cursor.pointer(encoding);
    const Address last = first + cursor.pointer(encoding);
    const Address pad = cursor.pointer(encoding);
    cursor.number();  // the action
    sites_.push_back({{first, last}, pad == 0 ? 0 : pads + pad});
  }
  return cursor.isGood();
}

Address CallSites::padOf(Address call) const {
  const auto found = std::ranges::find_if(
      sites_, [&](const Site& site) { return site.calls.start <= call && call < site.calls.end; });
  return found == sites_.end() ? 0 : found->pad;
}

bool CallSites::areWithin(Extent function) const {
  return std::ranges::all_of(sites_, [&](const Site& site) {
    return function.start <= site.calls.start && site.calls.end <= function.end;
  });
}

}  // namespace cxxtract::reader
