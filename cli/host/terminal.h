// How the log looks: information is progress, and goes with warnings and errors to stderr.
#pragma once

namespace cxxtract {

void setUpLog();

}  // namespace cxxtract
