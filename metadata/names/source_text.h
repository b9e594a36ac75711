// Java source or Javadoc, before the file's imports decide which classes need their package.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "model/java_type.h"

namespace cxxtract {

class SourceText {
 public:
  SourceText() = default;
  SourceText(const char* text) : plain_(text) {}
  SourceText(std::string text) : plain_(std::move(text)) {}
  SourceText(const JavaClassName& name);

  /// The place of a class's package, which stays empty if the file can import the class.
  static SourceText packageOf(const JavaClassName& name);

  /// With no packages. Layout goes by this.
  [[nodiscard]] const std::string& plain() const { return plain_; }
  [[nodiscard]] size_t size() const { return plain_.size(); }
  [[nodiscard]] bool empty() const { return plain_.empty(); }

  /// Neither end may be inside a class's name.
  [[nodiscard]] SourceText slice(size_t start, size_t end) const;

  /// Asks about each class in turn whether it needs its package.
  [[nodiscard]] std::string spell(const std::function<bool(const JavaClassName&)>& isInFull) const;

  SourceText& operator+=(const SourceText& more);

 private:
  struct Mention {
    size_t offset;  // where the class's path starts
    JavaClassName name;
  };

  std::string plain_;
  std::vector<Mention> mentions_;  // in order
};

SourceText operator+(SourceText left, const SourceText& right);

}  // namespace cxxtract
