// The Java half of a plan.
#pragma once

namespace cxxtract {

struct JavaClass {};

}  // namespace cxxtract
