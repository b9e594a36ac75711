// What a stub library is made from, apart from its stubs.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

struct LinkOptions {
  Target target;
  std::vector<std::string> libraries;   // names as for -l, or paths
  std::set<std::string> wholeArchives;  // those of them whose every member is linked
  std::vector<std::string> libraryFolders;
  std::vector<std::string> sources;
  /// The stub DLLs of imported bindings, in `workFolder`. Elsewhere the loader shares variables.
  std::vector<std::filesystem::path> importedDlls;
  std::vector<std::string> linkFlags;     // those that hold wherever they stand
  std::vector<std::string> compileFlags;  // for `sources`
  std::filesystem::path supportFolder;    // holds the cxxtract/ support headers and sources
  std::filesystem::path workFolder;       // private to this run
  bool debug = false;
  bool bundle = false;
  /// Machine code is made after its probe, which is quicker, but cannot blame a stub for an error.
  bool defersCode = false;
  /// Told, from any thread, of each step of a probe: how many of its new stubs have been judged.
  std::function<void(size_t done, size_t total)> progress = [](size_t, size_t) {};
  /// Told, from any thread, of each object whose code was deferred.
  std::function<void()> onObject = [] {};
};

/// A run that does not defer the code will find the stubs that are at fault.
class DeferredCodeFailure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cxxtract
