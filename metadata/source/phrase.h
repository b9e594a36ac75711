// Source that may be broken into lines after its commas.
#pragma once

#include <vector>

#include "metadata/names/source_text.h"

namespace cxxtract {

class Phrase {
 public:
  Phrase(SourceText start = {}) : runs_{std::move(start)} {}

  Phrase& text(const SourceText& more);
  Phrase& type(const JavaType& type);
  Phrase& append(const Phrase& more);
  Phrase& comma();

  /// Calls `add` for each item, with commas between.
  template <class Items, class Add>
  Phrase& list(const Items& items, Add add) {
    for (auto item = items.begin(); item != items.end(); ++item) {
      if (item != items.begin()) comma();
      add(*item);
    }
    return *this;
  }

  Phrase& types(const std::vector<JavaType>& types);

  /// What lies between the places where it may be broken.
  [[nodiscard]] const std::vector<SourceText>& runs() const { return runs_; }
  [[nodiscard]] SourceText onOneLine() const;

 private:
  std::vector<SourceText> runs_;
};

SourceText textOf(const JavaType& type);
SourceText textOf(const JavaCode& code);

}  // namespace cxxtract
