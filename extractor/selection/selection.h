// Decides what is bound: the options' matches, and what those need.
#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "extractor/selection/class_queue.h"
#include "extractor/selection/name_filter.h"

namespace cxxtract {

class Selection {
 public:
  /// `expand` completes a class in the model, which may add declarations to it.
  /// `confirm` says whether a function compiles, as far as can be told without its stub.
  Selection(Api& api, const ExtractOptions& options, std::function<void(const Record&)> expand,
            std::function<bool(const Function&)> confirm)
      : api_(api), filter_(options), expand_(std::move(expand)), confirm_(std::move(confirm)) {}

  /// For what --instantiate names, whatever --include says.
  void require(const Variable& variable) { needValue(variable, 0); }
  void require(const Type& type);

  /// Follows what the matches need, expanding each class on the way. Without --include, the
  /// classes that match are those `declared`.
  void gather(const std::unordered_set<const Record*>& declared);

  // For what turns out to be needed after that.
  [[nodiscard]] bool isKept(const Declaration& declaration) const {
    return kept_.contains(&declaration);
  }
  /// Keeps it, unless it is excluded, and expands the classes in those types.
  void admit(const Declaration& declaration, const std::vector<const Type*>& types);

  /// Whether the options ask for the specialisations of this template.
  bool wants(const Declaration& pattern);
  /// Whether a specialisation that nobody asked for would still get its members.
  [[nodiscard]] bool hasRoom() const { return draggedFunctions_ <= kDraggedFunctions; }
  void admitInferred(const Function& function);
  void admitInferred(const Record& record);

  /// Gives every other declaration its reason.
  void skipTheRest();

 private:
  /// How many functions the specialisations past depth 0 may have in all.
  static constexpr size_t kDraggedFunctions = 4000;

  /// Aliases are followed until the expansions have mentioned this many further specialisations.
  /// With expression templates each one mentions hundreds.
  static constexpr size_t kAliasMentions = 1500;

  void gatherRoots(const std::unordered_set<const Record*>& declared);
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

  [[nodiscard]] std::optional<Skip> whyLeftOut(const Declaration& declaration) const;
  void skipClass(Record& record) const;
  void skipUnlessKept(Declaration& declaration) const;

  Api& api_;
  NameFilter filter_;
  std::function<void(const Record&)> expand_;
  std::function<bool(const Function&)> confirm_;

  ClassQueue pending_;
  std::unordered_set<const Declaration*> kept_;
  std::unordered_map<const Record*, size_t> whole_;  // with all members, and at what depth
  std::unordered_set<const Declaration*> cutOff_;
  std::unordered_map<const Record*, std::vector<const Function*>> operators_;
  size_t functionsAttached_ = 0;
  size_t draggedFunctions_ = 0;
  size_t mentions_ = 0;
};

}  // namespace cxxtract
