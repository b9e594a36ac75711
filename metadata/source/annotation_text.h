// An annotation as source. This is where the metadata format is written.
#pragma once

#include <string>
#include <vector>

#include "metadata/source/phrase.h"
#include "model/annotations.h"

namespace cxxtract {

struct AnnotationText {
  SourceText name;               // with its `@`
  std::vector<Phrase> elements;  // with no commas between them

  [[nodiscard]] Phrase whole() const;
};

/// `fingerprint` is for @Library.
AnnotationText textOf(const Annotation& annotation, const std::string& fingerprint);

}  // namespace cxxtract
