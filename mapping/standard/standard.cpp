#include "mapping/standard/standard.h"

namespace cxxtract {

std::optional<Crossing> standardFamily(Context&, const Type&, const Use&) { return std::nullopt; }
void addStandardMembers(Context&, Scopes&) {}

}  // namespace cxxtract
