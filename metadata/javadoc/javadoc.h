// Turns a header's comment, and what mapping has to say, into Javadoc.
#pragma once

#include <vector>

#include "metadata/javadoc/javadoc_links.h"
#include "model/java.h"

namespace cxxtract {

struct Javadoc {
  std::vector<SourceText> lines;  // between the comment's markers; none for what needs no comment
  bool isDeprecated = false;
};

/// `width` is the room for a line, which only code and long words exceed.
Javadoc javadocOf(const JavaClass& type, const JavadocLinks& links, size_t width);
Javadoc javadocOf(const JavaField& field, const JavaClass& owner, const JavadocLinks& links,
                  size_t width);
Javadoc javadocOf(const JavaMethod& method, const JavaClass& owner, const JavadocLinks& links,
                  size_t width);

}  // namespace cxxtract
