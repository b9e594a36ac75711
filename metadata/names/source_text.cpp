#include "metadata/names/source_text.h"

#include <algorithm>

namespace cxxtract {

SourceText::SourceText(const JavaClassName& name) : plain_(name.path) {
  if (!name.package.empty()) mentions_.push_back({0, name});
}

SourceText SourceText::packageOf(const JavaClassName& name) {
  SourceText text(name);
  text.plain_.clear();
  return text;
}

SourceText SourceText::slice(size_t start, size_t end) const {
  SourceText part = plain_.substr(start, end - start);
  for (auto mention = std::ranges::lower_bound(mentions_, start, {}, &Mention::offset);
       mention != mentions_.end() && mention->offset < end; ++mention) {
    part.mentions_.push_back({mention->offset - start, mention->name});
  }
  return part;
}

std::string SourceText::spell(const std::function<bool(const JavaClassName&)>& isInFull) const {
  std::string text;
  size_t done = 0;
  for (const auto& [offset, name] : mentions_) {
    if (!isInFull(name)) continue;
    text.append(plain_, done, offset - done).append(name.package).append(".");
    done = offset;
  }
  return text.append(plain_, done);
}

SourceText& SourceText::operator+=(const SourceText& more) {
  for (const auto& [offset, name] : more.mentions_) mentions_.push_back({size() + offset, name});
  plain_ += more.plain_;
  return *this;
}

SourceText operator+(SourceText left, const SourceText& right) {
  left += right;
  return left;
}

}  // namespace cxxtract
