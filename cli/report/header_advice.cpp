#include "cli/report/header_advice.h"

#include <fmt/format.h>

#include <filesystem>

namespace cxxtract {
namespace {

const Record* opaqueSiblingIn(const Type& type, const Function& user) {
  const Record* record = type.target().record;
  if (record != nullptr && record->smartPointer) {
    return opaqueSiblingIn(*record->smartPointer->pointee, user);
  }
  const bool isSibling = record != nullptr && record->origin == Origin::Foreign &&
                         record->isComplete && !record->skip && !user.namespaces.empty() &&
                         record->namespaces == user.namespaces;
  return isSibling ? record : nullptr;
}

}  // namespace

std::string adviseOnHeaders(const Api& api) {
  for (const Function& function : api.functions) {
    if (function.origin != Origin::Own || function.access != Access::Public || function.skip) {
      continue;
    }
    if (const Record* record = opaqueSiblingIn(*function.result, function)) {
      const std::filesystem::path file = record->position.file;
      return fmt::format(
          "{} is an opaque handle, since {} is outside the library's folder. To look inside, add "
          "--headers '{}/*'.",
          record->qualifiedName, file.filename().string(), file.parent_path().filename().string());
    }
  }
  return "";
}

}  // namespace cxxtract
