// Tries a function template with one choice for each of its slots.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "extractor/templates/slots.h"

namespace cxxtract {

/// In the order of the slots.
using Combination = std::vector<const Choice*>;

struct Verdict {
  enum class Kind : std::uint8_t {
    Refused,  // by the declaration, which costs little
    Failed,   // by the body
    Known,    // a function that is bound already takes these arguments
    Fits,
  };

  Kind kind = Kind::Refused;
  clang::FunctionDecl* specialisation = nullptr;

  [[nodiscard]] bool isCallable() const { return kind >= Kind::Known; }
};

class FunctionTrial {
 public:
  FunctionTrial(const SearchTools& tools, clang::FunctionTemplateDecl& pattern, const Site& site)
      : tools_(tools), pattern_(pattern), site_(site) {}

  /// Whether the declaration, with its constraints, accepts the choices.
  bool isViable(const std::vector<Slot>& slots, const Combination& choices);

  struct Leeway {
    GuessCheck::Effort effort = GuessCheck::Effort::Full;
    bool mayAddClass = true;  // the result may be a specialisation that is not bound yet
  };
  Verdict judge(const std::vector<Slot>& slots, const Combination& choices, Leeway leeway);
  Verdict judge(clang::FunctionDecl* specialisation, Leeway leeway);

  /// Whether the template has been seen to call the argument in that slot.
  [[nodiscard]] bool calls(size_t position) const { return called_.contains(position); }

 private:
  /// How a forwarding reference gets an object, in the order of preference.
  enum class Passing : std::uint8_t { Copied, Changed, Moved };
  /// For each slot that takes a lambda, by its position.
  using Callables = std::map<size_t, clang::QualType>;

  clang::FunctionDecl* substitute(const std::vector<Slot>& slots, const Combination& choices,
                                  const Callables& callables, Passing passing);
  static std::vector<Passing> passingsFor(const std::vector<Slot>& slots,
                                          const Combination& choices);
  Callables spiesFor(const Combination& choices);
  std::vector<Callables> lambdasFor(const std::vector<Slot>& slots, const Combination& choices);

  const SearchTools& tools_;
  clang::FunctionTemplateDecl& pattern_;
  Site site_;
  clang::ASTContext& context_ = pattern_.getASTContext();
  std::set<size_t> called_;
};

}  // namespace cxxtract
