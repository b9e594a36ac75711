#include "metadata/platforms/versions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <string_view>

#include "model/text.h"

namespace cxxtract {
namespace {

template <class Owner, class Part, class Key>
std::vector<Versions<Part>> lineUp(const Versions<Owner>& owners, std::vector<Part> Owner::* parts,
                                   Key keyOf) {
  std::vector<Versions<Part>> rows;
  std::map<std::string, size_t> rowOf;
  for (size_t platform = 0; platform < owners.size(); ++platform) {
    if (owners[platform] == nullptr) continue;
    for (Part& part : owners[platform]->*parts) {
      const auto [row, isNew] = rowOf.try_emplace(keyOf(part), rows.size());
      if (isNew) rows.emplace_back(owners.size());
      rows[row->second][platform] = &part;
    }
  }
  return rows;
}

}  // namespace

std::vector<Versions<JavaClass>> classesOf(Platforms& platforms) {
  Versions<PlatformClasses> all;
  for (PlatformClasses& platform : platforms) all.push_back(&platform);
  return lineUp(all, &PlatformClasses::classes,
                [](const JavaClass& type) { return type.name.qualified(); });
}

std::vector<Versions<JavaField>> fieldsOf(const Versions<JavaClass>& type) {
  return lineUp(type, &JavaClass::fields, [](const JavaField& field) { return field.name; });
}

std::vector<Versions<JavaMethod>> methodsOf(const Versions<JavaClass>& type) {
  return lineUp(type, &JavaClass::methods, signatureOf);
}

std::string signatureOf(const JavaMethod& method) {
  std::vector<std::string> types;
  for (const JavaParameter& parameter : method.parameters) {
    types.push_back(parameter.type.erasure().qualified());
  }
  return fmt::format("{}({})", method.name, fmt::join(types, ","));
}

bool isInteger(const JavaType& type) {
  return type.kind == JavaType::Kind::Primitive && type.dimensions == 0 &&
         type.primitive >= Primitive::Byte && type.primitive <= Primitive::Long;
}

std::string withoutWidths(const std::string& signature) {
  size_t start = signature.find('(');
  if (start == std::string::npos) return signature;
  std::string text = signature.substr(0, ++start);
  while (start < signature.size()) {
    const size_t end = std::min(signature.find_first_of(",)", start), signature.size() - 1);
    const std::string type = signature.substr(start, end - start);
    text += isInteger(primitiveNamed(type).value_or(Primitive::Void)) ? "long" : type;
    text += signature[end];
    start = end + 1;
  }
  return text;
}

std::string withoutIntegerTypes(const std::string& text) {
  static const std::set<std::string_view> kWords{"unsigned", "short", "int", "long"};
  std::string rest;
  for (size_t start = 0; start < text.size();) {
    size_t end = start;
    while (end < text.size() && isAlphanumeric(text[end])) ++end;
    end = std::max(end, start + 1);
    const std::string_view word(text.data() + start, end - start);
    if (!kWords.contains(word)) {
      rest += word;
    } else if (rest.ends_with("# ") || rest.ends_with("#_")) {
      rest.pop_back();
    } else {
      rest += '#';
    }
    start = end;
  }
  return rest;
}

std::string suffixFor(const std::string& platform) {
  const size_t dash = platform.find('-');
  return '_' +
         (platform.starts_with("linux") ? platform.substr(dash + 1) : platform.substr(0, dash));
}

std::string inWords(const std::vector<std::string>& platforms) {
  if (platforms.size() < 2) return fmt::format("{}", fmt::join(platforms, ""));
  return fmt::format("{} and {}", fmt::join(platforms.begin(), platforms.end() - 1, ", "),
                     platforms.back());
}

}  // namespace cxxtract
