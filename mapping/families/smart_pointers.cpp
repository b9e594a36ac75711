#include "mapping/families/families.h"

namespace cxxtract {

std::optional<Crossing> smartPointerFamily(Context&, const Type&, const Use&) {
  return std::nullopt;
}

}  // namespace cxxtract
