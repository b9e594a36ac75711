// Compiles plan after plan, and each piece only once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "stubgen/compile/shard.h"

namespace cxxtract {

class StubCompiler {
 public:
  /// Gives `reader` the code that it compiles.
  StubCompiler(const LinkOptions& options, const SymbolTable& symbols, CodeReader& reader)
      : options_(options), symbols_(symbols), reader_(reader) {}

  /// Starts to precompile the headers.
  void expect(const Compilation& compilation);

  /// Adds what it learns from the pieces that it has not seen. Returns whether there was anything.
  bool compile(const Compilation& compilation, const StubSet& stubs, Facts& facts);

  /// The symbols that the headers themselves define.
  [[nodiscard]] const std::set<std::string>& definitions() const { return definitions_; }

  /// Waits for their code, if that was deferred.
  [[nodiscard]] const std::vector<std::filesystem::path>& objects() const;

  [[nodiscard]] const Prospects& prospects() const { return prospects_; }

  [[nodiscard]] const std::set<DroppedInitialiser>& droppedInitialisers() const {
    return droppedInitialisers_;
  }

  /// The plan's stubs, and the data that they share with the library.
  [[nodiscard]] std::set<std::string> exports(const StubSet& stubs) const;

 private:
  [[nodiscard]] std::vector<Shard> planShards(const Compilation& compilation, const StubSet& stubs,
                                              const PieceIndex& index);
  [[nodiscard]] std::unique_ptr<Frontend> frontendFor(const Compilation& compilation,
                                                      Language language);
  bool collect(Shard& shard, Facts& facts);

  const LinkOptions& options_;
  const SymbolTable& symbols_;
  GccNames gccNames_{symbols_};
  CodeReader& reader_;
  std::unique_ptr<Frontend> expected_;
  std::map<Language, std::unique_ptr<Frontend>> frontends_;
  std::unordered_set<std::string> seen_;
  std::vector<std::filesystem::path> objects_;
  mutable Emitter emitter_{options_};
  std::set<std::string> definitions_;
  std::set<std::string> sharedData_;
  Prospects prospects_;
  std::set<DroppedInitialiser> droppedInitialisers_;
};

}  // namespace cxxtract
