#include "mapping/standard/standard.h"

#include <array>

#include "mapping/standard/families.h"

namespace cxxtract {

std::optional<Crossing> standardFamily(Context& context, const Type& type, const Use& use) {
  static constexpr std::array kFamilies{stringFamily};
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record) || target.record->origin != Origin::Standard) return {};
  for (Family* family : kFamilies) {
    if (auto crossing = family(context, type, use)) return crossing;
  }
  return std::nullopt;
}

void addStandardMembers(Context&, Scopes&) {}

}  // namespace cxxtract
