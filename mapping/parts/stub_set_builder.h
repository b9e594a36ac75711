// Collects the native code that the plan ends up using.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/api.h"
#include "model/stubs.h"

namespace cxxtract {

class StubSetBuilder {
 public:
  StubSetBuilder(const Api& api, const Facts& facts);

  /// Makes a piece known, without putting it in the plan. Returns its name.
  std::string offer(Piece piece);

  /// Puts an offered piece in the plan, after those that it needs.
  void use(const std::string& name);
  void useSymbol(const std::string& symbol) { used_.symbols.insert(symbol); }
  void ask(const std::string& name, CodeQuestion question) {
    used_.questions.emplace(name, std::move(question));
  }

  /// Of the piece, or of one that it needs. Nothing is known against a piece until it is used.
  [[nodiscard]] std::optional<Skip> failureOf(const std::string& name) const;
  [[nodiscard]] std::optional<Skip> failureOf(const std::vector<std::string>& names) const;
  [[nodiscard]] std::optional<Skip> failureOfSymbol(const std::string& symbol) const;
  [[nodiscard]] const StubFacts* factsOf(const std::string& name) const;
  [[nodiscard]] const CodeFacts* codeOf(const std::string& name) const;

  StubSet take() { return std::move(used_); }

 private:
  const Facts* facts_;
  Language language_;
  std::string prelude_;  // the declaration that all code which sees the headers needs, if any
  std::unordered_map<std::string, Piece> offered_;
  std::set<std::string> usedNames_;
  StubSet used_;
};

/// A stub with these slots (`void* self`) and statements. Its name is the label, made an
/// identifier, and a hash of its code. In C++ it reports whatever is thrown.
Piece makeStub(const std::string& label, const std::vector<std::string>& slots,
               const std::string& statements, Language language = Language::Cxx);

}  // namespace cxxtract
