// Compiles stubs, learns facts from them, and links them.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/stubs.h"

namespace cxxtract {

struct LinkOptions {
  std::vector<std::string> libraries;  // names as for -l, or paths
  std::vector<std::string> libraryFolders;
  std::vector<std::string> sources;
  std::vector<std::string> linkFlags;     // the rest of what pkg-config gives
  std::vector<std::string> compileFlags;  // for `sources`
  std::filesystem::path supportFolder;    // holds the cxxtract/ support headers and sources
  std::filesystem::path workFolder;       // private to this run
  bool debug = false;
  bool bundle = false;
  /// Told, from any thread, of each step of a probe: how many of its new stubs have been judged.
  std::function<void(size_t done, size_t total)> progress = [](size_t, size_t) {};
};

/// The code that the stubs link against. Every method throws UserError for a fault of the input.
class StubBuilder {
 public:
  /// Finds the libraries and compiles the user's sources.
  explicit StubBuilder(LinkOptions options);
  StubBuilder(const StubBuilder&) = delete;
  StubBuilder& operator=(const StubBuilder&) = delete;
  ~StubBuilder();

  [[nodiscard]] bool isDefined(const std::string& symbol) const;

  /// Tries the pieces and symbols that it has not yet judged. Returns whether `facts` changed; a
  /// plan is final once they do not.
  bool probe(const Compilation& compilation, const StubSet& stubs, Facts& facts);

  /// The headers' static initialisers that will not run: where each is, and the symbol that it
  /// lacks.
  [[nodiscard]] const std::set<std::string>& droppedInitialisers() const;

  /// Links a final plan's stubs. The library exports `fingerprint` as `cxxtract_fingerprint`.
  void link(const StubSet& stubs, const std::string& fingerprint,
            const std::filesystem::path& library);

  /// The stubs, their support code, and a CMakeLists.txt that rebuilds the library.
  [[nodiscard]] std::vector<TextFile> printSources(const StubSet& stubs, const std::string& name,
                                                   const std::string& fingerprint) const;

  /// The libraries, sources and their headers: a change to one calls for a new run.
  [[nodiscard]] std::vector<std::string> filesRead() const;

  /// The shared libraries to ship for --bundle, each after those that it needs.
  [[nodiscard]] std::vector<std::filesystem::path> bundledLibraries() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cxxtract
