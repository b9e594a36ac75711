#include "mapping/names/packages.h"

#include <algorithm>
#include <filesystem>
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

std::string defaultPackage(const std::string& header) {
  std::string stem = std::filesystem::path(replaced(header, ">", "")).stem().string();
  std::string name = identifierFrom(lowerCase(isUtf8(stem) ? stem : "binding"));
  if (name.empty()) name = "binding";
  if (name[0] >= '0' && name[0] <= '9') name.insert(0, "_");
  return isValidPackage(name) ? name : name + '_';
}

bool isValidPackage(const std::string& name) {
  if ((name + '.').starts_with("java.") || name == "org.cxxtract" || !isUtf8(name)) return false;
  for (size_t start = 0; start <= name.size();) {
    const size_t end = std::min(name.find('.', start), name.size());
    if (!isJavaIdentifier(name.substr(start, end - start))) return false;
    start = end + 1;
  }
  return true;
}

}  // namespace cxxtract
