// Decides what is bound: the options' matches, and what those need.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "extractor/extractor.h"

namespace cxxtract {

/// In a namespace named `detail`, `internal` or `impl`.
bool isInternal(const std::vector<std::string>& namespaces);
/// A template's specialisation, or nested in one.
bool isSpecialised(const Record& record);

class Selection {
 public:
  /// `expand` completes a class in the model, which may add declarations to it.
  Selection(Api& api, const ExtractOptions& options, std::function<void(const Record&)> expand)
      : api_(api), options_(options), expand_(std::move(expand)) {}

  /// The headers declare this class, as opposed to mentioning it.
  void offer(const Record& record) { offered_.insert(&record); }
  /// For what --instantiate names, whatever --include says.
  void require(const Variable& variable) { needValue(variable, 0); }
  void require(const Type& type);

  /// Follows what the matches need, expanding each class on the way.
  void gather();
  /// Gives every other declaration its reason.
  void skipTheRest();

 private:
  /// A specialisation's depth is the number of specialisations through whose members it was
  /// reached.
  static constexpr size_t kMaxDepth = 2;
  /// How many functions the specialisations past depth 0 may have in all.
  static constexpr size_t kDraggedFunctions = 4000;

  /// Aliases are followed until the expansions have mentioned this many further specialisations.
  /// With expression templates each one mentions hundreds.
  static constexpr size_t kAliasMentions = 1500;

  void gatherRoots();
  void gatherAliases();
  void drain(size_t deepest);
  void need(const Function& function, size_t depth);
  void need(const Type* type, size_t depth);
  void need(const Record& record, size_t depth);
  template <class Value>
  void needValue(const Value& value, size_t depth) {
    if (keep(value)) need(value.type, depth);
  }
  bool keep(const Declaration& declaration);
  void visit(const Record& record, size_t depth);
  void visitMembers(const Record& record, size_t depth, bool isWhole);
  void attachOperators();

  bool isMatch(const Declaration& declaration);
  bool isRoot(const Declaration& declaration);
  [[nodiscard]] bool isExcluded(const Declaration& declaration) const;
  [[nodiscard]] bool isExcludedClass(const Record& record) const;
  [[nodiscard]] std::optional<Skip> whyLeftOut(const Declaration& declaration) const;
  void skipClass(Record& record) const;
  void skipUnlessKept(Declaration& declaration) const;

  Api& api_;
  const ExtractOptions& options_;
  std::function<void(const Record&)> expand_;
  std::unordered_set<const Record*> offered_;

  std::unordered_set<std::string> matchedGlobs_;

  std::array<std::deque<const Record*>, kMaxDepth + 2> pending_;
  std::unordered_set<const Declaration*> kept_;
  std::unordered_map<const Record*, size_t> whole_;  // with all members, and at what depth
  std::unordered_set<const Declaration*> cutOff_;
  std::unordered_map<const Record*, std::vector<const Function*>> operators_;
  size_t functionsAttached_ = 0;
  size_t draggedFunctions_ = 0;
  size_t mentions_ = 0;
};

}  // namespace cxxtract
