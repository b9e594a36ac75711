// The type families of the language itself that remember nothing.
#pragma once

#include "mapping/forms/crossing.h"

namespace cxxtract {

Family scalarFamily;
Family enumFamily;
Family textFamily;
Family arrayFamily;
Family referenceFamily;
Family bufferFamily;

}  // namespace cxxtract
