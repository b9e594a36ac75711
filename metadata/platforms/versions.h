// The classes of several platforms, side by side.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "model/java.h"

namespace cxxtract {

struct PlatformClasses {
  std::string platform;
  std::vector<JavaClass> classes;
};

using Platforms = std::vector<PlatformClasses>;

/// One class or member as each platform has it, or null where it has none. Some platform has it.
template <class Part>
using Versions = std::vector<Part*>;

template <class Part>
Part& firstOf(const Versions<Part>& versions) {
  return **std::ranges::find_if(versions, [](const Part* part) { return part != nullptr; });
}

/// Without the nulls.
template <class Part>
std::vector<Part*> presentIn(Versions<Part> versions) {
  std::erase(versions, nullptr);
  return versions;
}

// These go by Java's names, in the order of first appearance.
std::vector<Versions<JavaClass>> classesOf(Platforms& platforms);
std::vector<Versions<JavaField>> fieldsOf(const Versions<JavaClass>& type);
std::vector<Versions<JavaMethod>> methodsOf(const Versions<JavaClass>& type);

/// As a names file has it: `put(long,java.lang.String)`.
std::string signatureOf(const JavaMethod& method);

/// Whether it is byte, short, int or long.
bool isInteger(const JavaType& type);

/// The signature with one word for all of those types.
std::string withoutWidths(const std::string& signature);

/// C++ text, or a Java name made from some, with one word for all of C's integer types.
std::string withoutIntegerTypes(const std::string& text);

/// Ends a name that is one platform's alone: `_windows`.
std::string suffixFor(const std::string& platform);

/// For people to read: `linux-x86_64 and linux-aarch64`.
std::string inWords(const std::vector<std::string>& platforms);

}  // namespace cxxtract
