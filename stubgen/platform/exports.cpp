#include "stubgen/platform/exports.h"

namespace cxxtract {

std::set<std::string> exportsForLibraries(const std::vector<const Library*>& libraries,
                                          std::set<std::string> definitions, bool opensLibraries) {
  for (const Library* library : libraries) {
    opensLibraries |= library->origin == Library::Origin::User && library->binary.opensLibraries;
    if (library->binary.kind != Binary::Kind::Shared) {
      for (const Binary::Symbol& symbol : library->binary.symbols) {
        if (!symbol.isHidden) {
          definitions.insert(symbol.name);
        }
      }
    }
  }
  if (opensLibraries || definitions.empty()) {
    return definitions;
  }
  std::set<std::string> mentioned;
  for (const Library* library : libraries) {
    if (library->binary.kind == Binary::Kind::Shared) {
      for (const Binary::Symbol& symbol : library->binary.symbols) {
        mentioned.insert(definitions.extract(symbol.name));
      }
      for (const std::string& symbol : library->binary.imports) {
        mentioned.insert(definitions.extract(symbol));
      }
    }
  }
  return mentioned;
}

}  // namespace cxxtract
