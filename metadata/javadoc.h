// Turns a header's comment, and what mapping has to say, into Javadoc.
#pragma once

#include <string>
#include <vector>

#include "metadata/java_imports.h"
#include "model/java.h"

namespace cxxtract {

/// The lines between `/**` and `*/`; none when there is nothing to say. `method` may be null.
std::vector<JavaCode> javadocLines(const JavaDoc& doc, const JavaClass& owner,
                                   const JavaMethod* method, const JavaIndex& index);

}  // namespace cxxtract
