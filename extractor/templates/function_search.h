// Finds the specialisations of one function template that there is evidence for, best first.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "extractor/templates/function_trial.h"

namespace cxxtract {

class FunctionSearch {
 public:
  FunctionSearch(const SearchTools& tools, clang::FunctionTemplateDecl& pattern, const Site& site)
      : tools_(tools), pattern_(pattern), site_(site) {}

  /// Imports one more. Null when there are no more, or enough.
  Function* next();

  /// Whether it has stopped short of types that the template asks for.
  [[nodiscard]] bool isCutShort() const;
  [[nodiscard]] const clang::FunctionTemplateDecl& pattern() const { return pattern_; }

 private:
  [[nodiscard]] bool isTooDear() const;
  void plan();
  void findCompiled();
  std::optional<Combination> findViable();
  std::optional<Combination> uniform(const Choice& choice) const;
  void narrow(size_t position, Combination others);
  void combine();
  [[nodiscard]] bool isNeedless(const Combination& choices) const;
  [[nodiscard]] Combination contextOf(Combination choices) const;
  [[nodiscard]] bool isAskedFor(Choice::Kind kind) const;
  [[nodiscard]] FunctionTrial::Leeway leewayFor(Choice::Kind kind) const;
  Function* take(const Verdict& verdict);

  const SearchTools& tools_;
  clang::FunctionTemplateDecl& pattern_;
  Site site_;
  FunctionTrial trial_{tools_, pattern_, site_};

  bool isPlanned_ = false;
  std::vector<Slot> slots_;
  std::vector<Combination> viable_;  // for each slot, the choices that are left
  size_t varied_ = 0;                // the slot that gets all of them
  std::deque<clang::FunctionDecl*> compiled_;
  std::deque<Combination> pending_;
  std::deque<Combination> uniform_;  // one number for all slots

  /// By the choices for the other slots: those of the varied one that fit.
  std::map<Combination, Combination> fits_;
  bool hadNone_ = true;
  bool takesAnything_ = false;
  size_t start_ = 0;  // the work that was done before this step
  size_t added_ = 0;
  size_t failures_ = 0;
};

}  // namespace cxxtract
