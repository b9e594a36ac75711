// Finds what a name in a header's comment refers to in Java.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "metadata/names/java_index.h"
#include "metadata/names/source_text.h"
#include "model/java.h"

namespace cxxtract {

class JavadocLinks {
 public:
  JavadocLinks(const std::vector<JavaClass>& classes, const JavaIndex& index);

  /// Looks a C++ name up from inside a class, as C++ would. Null unless it has a page.
  [[nodiscard]] const JavaClass* findClass(const std::string& name, const JavaClass& from) const;

  /// `Class#member` for a function, a constant or an enumerator, qualified or not.
  [[nodiscard]] std::optional<SourceText> findMember(const std::string& name,
                                                     const JavaClass& from) const;

  /// The comment of the nearest method that this one overrides, or else empty.
  [[nodiscard]] std::string_view inheritedComment(const JavaMethod& method,
                                                  const JavaClass& owner) const;

  /// For a method with no comment: the one above it, if that one's comment speaks of both.
  [[nodiscard]] const JavaMethod* describedWith(const JavaMethod& method) const;

  /// Whether the class, or one around it, is the binding's own business.
  [[nodiscard]] bool isHidden(const JavaClass& type) const;

 private:
  using Names = std::set<std::string, std::less<>>;

  /// The class and then its bound supertypes, nearest first.
  [[nodiscard]] std::vector<const JavaClass*> lineageOf(const JavaClass& type) const;

  void findSharedComments(const JavaClass& type);

  const JavaIndex* index_;
  std::map<const JavaMethod*, const JavaMethod*> describedWith_;
  std::map<const JavaClass*, Names> members_;
  /// By package and name: free functions, constants and enumerators. Null where two have the name.
  std::map<std::pair<std::string, std::string>, const JavaClass*> unscoped_;
};

}  // namespace cxxtract
