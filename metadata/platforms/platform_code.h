// Java that asks which platform it runs on.
#pragma once

#include <string>
#include <vector>

#include "metadata/platforms/versions.h"

namespace cxxtract {

class PlatformCode {
 public:
  /// Some of the platforms, by their places.
  using Set = std::vector<size_t>;

  /// One piece of code, and the platforms that run it.
  struct Branch {
    JavaCode code;
    Set on;
  };

  explicit PlatformCode(const Platforms& platforms);

  template <class Part>
  static Set setOf(const Versions<Part>& versions) {
    Set set;
    for (size_t platform = 0; platform < versions.size(); ++platform) {
      if (versions[platform] != nullptr) set.push_back(platform);
    }
    return set;
  }

  static void addBranch(std::vector<Branch>& branches, const JavaCode& code, size_t platform);

  [[nodiscard]] const JavaClassName& library() const { return library_; }
  [[nodiscard]] bool isAll(const Set& set) const { return set.size() == names_.size(); }
  [[nodiscard]] std::vector<std::string> namesOf(const Set& set) const;

  /// As part of a Java name: `linux_x86_64`.
  [[nodiscard]] std::string identifierOf(size_t platform) const;

  /// The constants of the library's interface, which the rest of this code reads.
  [[nodiscard]] std::vector<JavaField> flags() const;

  [[nodiscard]] JavaCode statements(const std::vector<Branch>& branches) const;
  [[nodiscard]] JavaCode expression(const std::vector<Branch>& branches) const;

  /// The statement that throws because `what` is only on these.
  [[nodiscard]] JavaCode refusal(const std::string& what, const Set& set) const;

  /// Lines that do so on all others.
  [[nodiscard]] JavaCode guard(const std::string& what, const Set& set) const;

  /// Says in the Javadoc where something exists, and what happens `elsewhere`.
  void note(JavaDoc& doc, const Set& set, const std::string& elsewhere) const;

 private:
  [[nodiscard]] std::string flagOf(size_t platform) const;
  [[nodiscard]] JavaCode isOn(const Set& set) const;
  [[nodiscard]] std::string literalsOf(const Set& set) const;

  std::vector<std::string> names_;
  JavaClassName library_;
  std::string binding_;
};

}  // namespace cxxtract
