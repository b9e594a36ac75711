// Compiles stubs, learns facts from them, and links them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/stubs.h"
#include "stubgen/ir/dropped_initialiser.h"
#include "stubgen/platform/link_options.h"
#include "stubgen/platform/reliance.h"

namespace cxxtract {

/// The code that the stubs link against. Every method throws UserError for a fault of the input.
/// Those that need the stubs' machine code may throw DeferredCodeFailure.
class StubBuilder {
 public:
  /// Finds the libraries and compiles the user's sources.
  explicit StubBuilder(LinkOptions options);
  StubBuilder(const StubBuilder&) = delete;
  StubBuilder& operator=(const StubBuilder&) = delete;
  ~StubBuilder();

  [[nodiscard]] bool isDefined(const std::string& symbol) const;

  /// Of the user's libraries and sources.
  [[nodiscard]] std::set<Compiler> compilers() const;
  [[nodiscard]] std::vector<std::string> usersSymbols() const;

  /// Those with which the headers must be read, to agree with the user's libraries.
  [[nodiscard]] std::vector<std::string> abiFlags() const;

  /// One of the user's libraries whose C++ has MSVC's ABI, which no stub can call.
  [[nodiscard]] std::optional<std::filesystem::path> microsoftCxxLibrary() const;

  /// Whether the stubs so far need a symbol that the user's libraries or sources define.
  [[nodiscard]] bool usesUsersCode() const;

  /// Starts on the headers, in case the first probe has the same.
  void expect(const Compilation& compilation);

  /// Tries the pieces and symbols that it has not yet judged. Returns whether `facts` changed; a
  /// plan is final once they do not.
  bool probe(const Compilation& compilation, const StubSet& stubs, Facts& facts);

  [[nodiscard]] const std::set<DroppedInitialiser>& droppedInitialisers() const;

  /// Says what the library that is linked next must check when it loads. To that it adds what its
  /// stubs rely on.
  void relyOn(Reliance reliance);

  /// Links a final plan's stubs. The library exports `fingerprint` as `cxxtract_fingerprint`.
  void link(const StubSet& stubs, const std::string& fingerprint,
            const std::filesystem::path& library);

  /// Once it is linked: the record of each stub or C function that has a quicker way to be called.
  [[nodiscard]] const std::map<std::string, std::string>& shortcuts() const;

  /// The stubs, their support code, and a CMakeLists.txt that rebuilds the library.
  [[nodiscard]] std::vector<TextFile> printSources(const StubSet& stubs, const std::string& name,
                                                   const std::string& fingerprint) const;

  /// The libraries, sources and their headers: a change to one calls for a new run.
  [[nodiscard]] std::vector<std::string> filesRead() const;

  /// The shared libraries that go into the JAR, once it is linked: those of --bundle, and any
  /// runtime that the target's system lacks.
  [[nodiscard]] std::vector<std::filesystem::path> bundledLibraries() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cxxtract
