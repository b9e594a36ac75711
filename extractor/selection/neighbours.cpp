#include "extractor/selection/neighbours.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <map>

#include "extractor/declarations/predicates.h"
#include "model/java_forms.h"

namespace cxxtract {
namespace {

/// Neighbours may have this many members, and one more for every few functions of the library.
constexpr size_t kFreeMembers = 1000;
constexpr size_t kFunctionsPerMember = 8;
/// The most members of a class that is opened though only a neighbour mentions it.
constexpr size_t kSmallClass = 20;
/// The members of all such classes that only those of sibling headers mention.
constexpr size_t kMembersBehindSiblings = 150;

class Neighbours {
 public:
  Neighbours(Api& api, NeighbourImporter& importer, Selection& selection)
      : api_(api), importer_(importer), selection_(selection) {}

  void open(const Api* named) {
    if (named != nullptr) findDefinedBySiblings(*named);
    findMentioned();
    openBases();
    openMentioned();
    openSmallOnes(0);
    if (named != nullptr) openSiblings(*named);
    for (const NeighbourMember& member : members_) settle(member);
  }

 private:
  [[nodiscard]] bool isSelected(const Declaration& declaration) const {
    return declaration.origin == Origin::Own && declaration.access != Access::Private &&
           !declaration.skip && selection_.isKept(declaration);
  }

  void mention(const Type* type) {
    if (type == nullptr) return;
    for (const Record* record : classesIn(*type)) {
      if (record->origin == Origin::Own || !mentioned_.insert(record)) continue;
      mention(record->rangeElement);
      mention(record->constRangeElement);
      // What a future or a foreign container holds.
      for (const TemplateArgument& argument : record->templateArguments) {
        const Type* held = argument.isDefault ? nullptr : argument.type;
        if (held != nullptr && (held->record == nullptr || !isEmptyClass(*held->record)))
          mention(held);
      }
    }
  }

  void findMentioned() {
    size_t functions = 0;
    for (const Function& function : api_.functions) {
      if (!isSelected(function) && !(function.isPure && selection_.isKept(function))) continue;
      ++functions;
      if (function.operatorSymbol != "<=>") mention(function.result);
      for (const Parameter& parameter : function.parameters) mention(parameter.type);
    }
    budget_ = kFreeMembers + (functions / kFunctionsPerMember);
    for (const Field& field : api_.fields) {
      if (isSelected(field)) mention(field.type);
    }
    for (const Variable& variable : api_.variables) {
      if (isSelected(variable)) mention(variable.type);
    }
    for (const Record& record : api_.records) {
      if (record.isRequested) mention(record.type);
      if (!isSelected(record)) continue;
      selected_.push_back(&record);
      mention(record.rangeElement);
      mention(record.constRangeElement);
    }
  }

  void findDefinedBySiblings(const Api& named) {
    std::map<std::string, const Record*> declared;
    for (const Record& record : named.records) {
      if (record.origin == Origin::Own && !record.isComplete && !record.skip) {
        declared[record.qualifiedName] = &record;
      }
    }
    for (Record& record : api_.records) {
      if (record.origin == Origin::Foreign && declared.contains(record.qualifiedName)) {
        // Another library's `_Tag` would be named for its typedef.
        record.name = declared.at(record.qualifiedName)->name;
        record.definingHeader = importer_.headerOf(record);
        siblings_.insert(&record);
      }
    }
  }

  /// They come last and have a budget of their own, so that they take no other neighbour's place.
  void openSiblings(const Api& named) {
    const size_t first = members_.size();
    for (const Record* record : siblings_) open(*record);
    for (const Record* record : siblings_) {
      if (!record->isNeighbour || !mentioned_.contains(record)) continue;
      add(importer_.importMakers(*record));
      for (const Record* derived : importer_.derivedBeside(*record)) {
        if (importer_.countMembers(*derived) <= kSmallClass) open(*derived);
      }
    }
    budget_ = spent_ + kMembersBehindSiblings;
    openSmallOnes(first);
    // --instantiate looks only in the named headers, so it is no way to open these.
    for (Record& record : api_.records) {
      if (record.origin != Origin::Foreign || record.isNeighbour) continue;
      std::string header = importer_.headerOf(record);
      if (!std::ranges::binary_search(named.filesRead, header)) {
        record.definingHeader = std::move(header);
      }
    }
  }

  /// A class is of little use without its bases, so the budget does not hold for them.
  void openBases() {
    for (const Record* record : selected_) {
      if (hasJavaForm(*record)) continue;
      openBasesOf(*record);
      add(importer_.inherit(*record));
    }
  }

  void openBasesOf(const Record& record) {
    for (const Base& base : record.bases) {
      if (base.access == Access::Public && base.record->origin == Origin::Foreign)
        open(*base.record);
    }
  }

  void openMentioned() {
    std::vector<std::pair<size_t, const Record*>> bySize;
    for (const Record* record : mentioned_) {
      if (!isInternal(record->namespaces) && !siblings_.contains(record) &&
          importer_.canOpen(*record)) {
        bySize.emplace_back(importer_.countMembers(*record), record);
      }
    }
    std::ranges::stable_sort(bySize, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [size, record] : bySize) {
      if (spent_ < budget_ || record->isRequested) open(*record);
    }
  }

  /// Such as the `error_category` of an `error_code`. Another library's templates are left alone,
  /// since even counting their members would instantiate them.
  void openSmallOnes(size_t first) {
    for (size_t i = first, count = members_.size(); i < count && spent_ < budget_; ++i) {
      const NeighbourMember member = members_[i];
      if (member.declaration->skip || member.declaration->access != Access::Public) continue;
      for (const Record* record : classesOf(member)) {
        const bool isStandardResult =
            record->origin == Origin::Standard && member.types.front()->target().record == record;
        if (!record->isNeighbour && !isInternal(record->namespaces) &&
            (isStandardResult || !isSpecialised(*record)) && importer_.canOpen(*record) &&
            !isEmptyClass(*record) && importer_.countMembers(*record) <= kSmallClass) {
          open(*record);
        }
      }
    }
  }

  /// With its bases, and what its fields hold by value.
  void open(const Record& record) {
    if (record.isNeighbour || !importer_.canOpen(record)) return;
    selection_.admit(record, {record.type});
    // Only now is it known whether it is a smart pointer.
    if (!selection_.isKept(record) || hasJavaForm(record)) return;
    add(importer_.open(record));
    openBasesOf(record);
    for (const Field* field : record.fields) {
      const Type* held = field->type;
      while (held->is(Type::Kind::Array)) held = held->inner;
      if (held->is(Type::Kind::Record)) open(*held->record);
    }
  }

  void add(const std::vector<NeighbourMember>& members) {
    const auto mayOpen = [&](const Record* record) {
      return isOpen(*record) || mentioned_.contains(record);
    };
    spent_ += std::ranges::count_if(members, [&](const NeighbourMember& member) {
      return std::ranges::all_of(classesOf(member), mayOpen);
    });
    append(members_, members);
  }

  static std::vector<const Record*> classesOf(const NeighbourMember& member) {
    std::vector<const Record*> classes;
    for (const Type* type : member.types) append(classes, classesIn(*type));
    return classes;
  }

  [[nodiscard]] bool isOpen(const Record& record) const {
    return record.isNeighbour || record.isPlatformHandle || isSelected(record);
  }

  void settle(const NeighbourMember& member) {
    Declaration& declaration = *member.declaration;
    if (declaration.skip) return;
    const std::vector<const Record*> classes = classesOf(member);
    // A handle that the API passes around is as good in a neighbour's member.
    const auto closed = std::ranges::find_if(classes, [&](const Record* record) {
      return !isOpen(*record) && (record->isComplete || !mentioned_.contains(record));
    });
    if (closed == classes.end() || member.isPure) {
      selection_.admit(declaration, member.types);
      return;
    }
    declaration.skip = {.reason = SkipReason::Foreign,
                        .detail = fmt::format("It needs {}, which has no members in Java. {}",
                                              (*closed)->qualifiedName, howToOpen(**closed))};
  }

  Api& api_;
  NeighbourImporter& importer_;
  Selection& selection_;
  std::vector<const Record*> selected_;
  llvm::SetVector<const Record*> mentioned_;
  llvm::SetVector<const Record*> siblings_;  // the classes that the named headers only declare
  std::vector<NeighbourMember> members_;
  size_t budget_ = 0;
  size_t spent_ = 0;
};

}  // namespace

void openNeighbours(Api& api, NeighbourImporter& importer, Selection& selection, const Api* named) {
  Neighbours(api, importer, selection).open(named);
}

}  // namespace cxxtract
