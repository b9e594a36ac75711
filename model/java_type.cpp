#include "model/java_type.h"

#include <fmt/format.h>

#include <array>
#include <tuple>

namespace cxxtract {
namespace {

struct PrimitiveNames {
  const char* keyword;
  const char* box;
};

constexpr std::array<PrimitiveNames, 8> kNames{{{"void", "Void"},
                                                {"boolean", "Boolean"},
                                                {"byte", "Byte"},
                                                {"short", "Short"},
                                                {"int", "Integer"},
                                                {"long", "Long"},
                                                {"float", "Float"},
                                                {"double", "Double"}}};

const PrimitiveNames& namesOf(Primitive primitive) {
  return kNames.at(static_cast<size_t>(primitive));
}

std::string spelled(const JavaType& type, bool withPackages) {
  if (type.kind == JavaType::Kind::Wildcard) return "?";
  if (type.kind == JavaType::Kind::Primitive) return keywordOf(type.primitive) + type.brackets();
  std::string text = withPackages ? type.name.qualified() : type.name.path;
  for (const JavaType& argument : type.arguments) {
    text += (&argument == type.arguments.data() ? "<" : ", ") + spelled(argument, withPackages);
  }
  return text + (type.arguments.empty() ? "" : ">") + type.brackets();
}

}  // namespace

std::string JavaClassName::qualified() const {
  return package.empty() ? path : package + '.' + path;
}

JavaClassName JavaClassName::nested(const std::string& name) const {
  return {package, path + '.' + name};
}

std::optional<JavaClassName> JavaClassName::outer() const {
  const size_t dot = path.rfind('.');
  if (dot == std::string::npos) return std::nullopt;
  return JavaClassName{package, path.substr(0, dot)};
}

JavaClassName javaLang(const std::string& path) { return {"java.lang", path}; }
JavaClassName javaUtil(const std::string& path) { return {"java.util", path}; }
JavaClassName runtimeClass(const std::string& path) { return {"org.cxxtract", path}; }
JavaClassName carrierClass(const std::string& path) { return {"org.cxxtract.carrier", path}; }
JavaClassName memorySegment() { return {"java.lang.foreign", "MemorySegment"}; }
JavaClassName classInScope(const std::string& simpleName) { return {"", simpleName}; }

std::string keywordOf(Primitive primitive) { return namesOf(primitive).keyword; }

std::optional<Primitive> primitiveNamed(const std::string& keyword) {
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (keyword == kNames.at(i).keyword) return static_cast<Primitive>(i);
  }
  return std::nullopt;
}

JavaType JavaType::wildcard() {
  JavaType type;
  type.kind = Kind::Wildcard;
  return type;
}

JavaType JavaType::array() const {
  JavaType type = *this;
  ++type.dimensions;
  return type;
}

JavaType JavaType::variadic() const {
  JavaType type = array();
  type.isVariadic = true;
  return type;
}

JavaType JavaType::boxed() const {
  if (kind != Kind::Primitive || dimensions > 0) return *this;
  return javaLang(namesOf(primitive).box);
}

JavaType JavaType::erasure() const {
  JavaType type = *this;
  type.arguments.clear();
  type.isVariadic = false;
  return type;
}

std::string JavaType::display() const { return spelled(*this, false); }

std::string JavaType::qualified() const { return spelled(*this, true); }

std::string JavaType::brackets() const {
  std::string text;
  for (unsigned left = dimensions; left > 0; --left) text += left == 1 && isVariadic ? "..." : "[]";
  return text;
}

bool operator==(const JavaType& left, const JavaType& right) {
  const auto fields = [](const JavaType& type) {
    return std::tie(type.kind, type.primitive, type.name, type.arguments, type.dimensions,
                    type.isVariadic);
  };
  return fields(left) == fields(right);
}

std::string displayOf(const std::vector<JavaType>& types) {
  std::string text;
  for (const JavaType& type : types) text += (text.empty() ? "" : ", ") + type.display();
  return text;
}

JavaCode& JavaCode::operator+=(const JavaCode& more) {
  parts.insert(parts.end(), more.parts.begin(), more.parts.end());
  return *this;
}

JavaCode operator+(JavaCode left, const JavaCode& right) {
  left += right;
  return left;
}

std::string JavaCode::display() const {
  std::string text;
  for (const Part& part : parts) text += part.type ? part.type->display() : part.text;
  return text;
}

JavaCode refusal(const std::string& message) {
  return {"throw new ", javaLang("UnsupportedOperationException"), "(",
          message.empty() ? "" : javaString(message), ");"};
}

std::string javaString(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      literal += {'\\', c};
    } else if (c == '\n') {
      literal += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      literal += fmt::format("\\{:03o}", static_cast<int>(c));
    } else {
      literal += c;
    }
  }
  return literal + '"';
}

}  // namespace cxxtract
