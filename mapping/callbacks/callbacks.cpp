#include "mapping/callbacks/callbacks.h"

namespace cxxtract {

std::optional<Crossing> callbackFamily(Context&, const Type&, const Use&) { return std::nullopt; }
std::optional<Crossing> exceptionFamily(Context&, const Type&, const Use&) { return std::nullopt; }
void addSubclasses(Context&, Scopes&) {}

}  // namespace cxxtract
