#include "metadata/source/phrase.h"

namespace cxxtract {

Phrase& Phrase::text(const SourceText& more) {
  runs_.back() += more;
  return *this;
}

Phrase& Phrase::type(const JavaType& type) {
  if (type.kind != JavaType::Kind::Class) return text(type.display());
  text(type.name);
  if (!type.arguments.empty()) text("<").types(type.arguments).text(">");
  return text(type.brackets());
}

Phrase& Phrase::types(const std::vector<JavaType>& types) {
  return list(types, [this](const JavaType& one) { type(one); });
}

Phrase& Phrase::append(const Phrase& more) {
  text(more.runs_.front());
  runs_.insert(runs_.end(), more.runs_.begin() + 1, more.runs_.end());
  return *this;
}

Phrase& Phrase::comma() {
  text(",");
  runs_.emplace_back();
  return *this;
}

SourceText Phrase::onOneLine() const {
  SourceText line;
  for (const SourceText& run : runs_) {
    if (&run != runs_.data()) line += " ";
    line += run;
  }
  return line;
}

SourceText textOf(const JavaType& type) { return Phrase().type(type).onOneLine(); }

SourceText textOf(const JavaCode& code) {
  SourceText text;
  for (const JavaCode::Part& part : code.parts) text += part.type ? textOf(*part.type) : part.text;
  return text;
}

}  // namespace cxxtract
