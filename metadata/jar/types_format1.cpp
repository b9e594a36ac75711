// Format 1 has types and annotations as Java source. A class in it is the byte 1, the package, a
// slash, the path and the byte 2.

#include "metadata/jar/types_format1.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string_view>

namespace cxxtract {
namespace {

using nlohmann::json;

class SourceReader {
 public:
  explicit SourceReader(const json& source) : rest_(source.get_ref<const std::string&>()) {}

  JavaType wholeType() {
    JavaType whole = type();
    if (!rest_.empty()) fail();
    return whole;
  }

  /// Takes from an annotation what an importer needs of it.
  void annotate(ImportedClass& annotated) {
    expect("@");
    const std::string name = className().qualified();
    if (name == "org.cxxtract.metadata.ConvertsTo") {
      expect("(");
      annotated.convertsTo = className();
    } else if (name == "org.cxxtract.metadata.NativeClass") {
      annotated.size = size();
    }
  }

 private:
  [[noreturn]] static void fail() { throw std::invalid_argument("A type in it cannot be read."); }

  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  void expect(std::string_view prefix) {
    if (!take(prefix)) fail();
  }

  std::string takeUntilAnyOf(std::string_view ends) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return std::string(taken);
  }

  JavaClassName className() {
    expect("\x01");
    JavaClassName name{takeUntilAnyOf("/")};
    expect("/");
    name.path = takeUntilAnyOf("\x02");
    expect("\x02");
    return name;
  }

  JavaType element() {
    if (rest_.starts_with('\x01')) return className();
    const std::string word = takeUntilAnyOf("<>,[.");
    if (word.empty()) fail();
    if (const std::optional<Primitive> primitive = primitiveNamed(word)) return *primitive;
    return word == "?" ? JavaType::wildcard() : classInScope(word);
  }

  JavaType type() {
    JavaType read = element();
    if (take("<")) {
      do {
        read.arguments.push_back(type());
      } while (take(", "));
      expect(">");
    }
    while (take("[]")) read = read.array();
    return take("...") ? read.variadic() : read;
  }

  std::uint64_t size() {
    constexpr std::string_view kElement = ", size = ";
    rest_.remove_prefix(std::min(rest_.find(kElement), rest_.size()));
    std::uint64_t bytes = 0;
    if (take(kElement) && std::from_chars(rest_.begin(), rest_.end(), bytes).ec != std::errc()) {
      fail();
    }
    return bytes;
  }

  std::string_view rest_;
};

std::vector<JavaType> typesFrom(const json& list) {
  std::vector<JavaType> types;
  for (const json& source : list) types.push_back(SourceReader(source).wholeType());
  return types;
}

}  // namespace

ImportedClass classFromFormat1(const json& entry) {
  ImportedClass type{.name = {entry.at("package"), entry.at("path")},
                     .cppName = entry.at("cpp"),
                     .isInterface = entry.at("keywords").get<std::string>().ends_with("interface"),
                     .extends = typesFrom(entry.at("extends"))};
  for (const json& annotation : entry.at("annotations")) SourceReader(annotation).annotate(type);
  for (const json& method : entry.at("methods")) {
    const json& result = method.at("result");
    const bool isConstructor = result.get<std::string>().empty();
    if (isConstructor) continue;
    type.methods.push_back(
        {method.at("name"), SourceReader(result).wholeType(), typesFrom(method.at("parameters"))});
  }
  return type;
}

}  // namespace cxxtract
