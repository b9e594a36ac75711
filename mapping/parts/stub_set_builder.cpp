#include "mapping/parts/stub_set_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/inputs/identifiers.h"

namespace cxxtract {

StubSetBuilder::StubSetBuilder(const Api& api, const Facts& facts)
    : facts_(&facts), language_(api.compilation.language) {
  if (api.shadowingMacros.empty()) return;
  prelude_ = offer({.kind = Piece::Kind::Declaration,
                    .name = "unshadow",
                    .language = language_,
                    .comment = "These macros have the names of declarations.",
                    .code = fmt::format("#undef {}", fmt::join(api.shadowingMacros, "\n#undef "))});
}

std::string StubSetBuilder::offer(Piece piece) {
  if (!prelude_.empty() && piece.language == language_)
    piece.needs.insert(piece.needs.begin(), prelude_);
  std::string name = piece.name;
  offered_.try_emplace(name, std::move(piece));
  return name;
}

void StubSetBuilder::use(const std::string& name) {
  if (!usedNames_.insert(name).second) return;
  const Piece& piece = offered_.at(name);
  for (const std::string& needed : piece.needs) use(needed);
  used_.pieces.push_back(piece);
}

std::optional<Skip> StubSetBuilder::failureOf(const std::string& name) const {
  if (const auto failed = facts_->failures.find(name); failed != facts_->failures.end()) {
    return failed->second;
  }
  const auto piece = offered_.find(name);
  return piece == offered_.end() ? std::nullopt : failureOf(piece->second.needs);
}

std::optional<Skip> StubSetBuilder::failureOf(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (auto failure = failureOf(name)) return failure;
  }
  return std::nullopt;
}

std::optional<Skip> StubSetBuilder::failureOfSymbol(const std::string& symbol) const {
  if (!facts_->missingSymbols.contains(symbol)) return std::nullopt;
  return Skip{SkipReason::MissingSymbol,
              fmt::format("Nothing linked defines {}. Name its library with -l, or its source with "
                          "--source.",
                          symbol)};
}

const StubFacts* StubSetBuilder::factsOf(const std::string& name) const {
  const auto found = facts_->stubs.find(name);
  return found == facts_->stubs.end() ? nullptr : &found->second;
}

const CodeFacts* StubSetBuilder::codeOf(const std::string& name) const {
  const auto found = facts_->code.find(name);
  return found == facts_->code.end() ? nullptr : &found->second;
}

Piece makeStub(const std::string& label, const std::vector<std::string>& slots,
               const std::string& statements, Language language) {
  constexpr size_t kLongestLabel = 120;
  const bool isC = language == Language::C;
  const std::string rest =
      fmt::format("({}) {}{{\n  {}\n}}{}",
                  slots.empty() && isC ? "void" : fmt::to_string(fmt::join(slots, ", ")),
                  isC ? "" : "try ", replaced(statements, "\n", "\n  "),
                  isC ? "" : " catch (...) {\n  return cxxtract::failed();\n}");
  // Linkers' scripts and JVMs agree on ASCII only.
  std::string stem = label.substr(0, kLongestLabel);
  std::erase_if(stem, [](char c) { return static_cast<unsigned char>(c) > 127; });
  stem = identifierFrom(stem);
  Piece stub;
  stub.name = fmt::format("{}_{}", isJavaIdentifier(stem + '_') ? stem : "stub" + stem,
                          shortHash(label + rest));
  stub.language = language;
  stub.code = fmt::format("CXXTRACT_STUB {}{}", stub.name, rest);
  stub.includes = {"cxxtract/call.h"};
  return stub;
}

}  // namespace cxxtract
