#include "contracts/holdings/class_kinds.h"

#include <algorithm>
#include <utility>

#include "contracts/words/keeping_words.h"
#include "model/hierarchy.h"
#include "model/text.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

bool areRelatives(const Record& one, const Record& other) {
  return Hierarchy::isBaseOf(one, other) || Hierarchy::isBaseOf(other, one);
}

bool canHold(const Type& pointer, const Type& target) {
  const Type& pointee = *pointer.inner;
  if (pointee.is(Type::Kind::Record) && target.is(Type::Kind::Record)) {
    return areRelatives(*pointee.record, *target.record);
  }
  return pointee.unqualified->display == target.unqualified->display;
}

/// Whether an object of a class, or any that its pointers lead to, satisfies a condition.
template <class Condition>
bool anyReachable(const HoldingsIndex& holdings, const Record& start, Condition condition) {
  std::set<const Record*> seen{&start};
  std::vector<const Record*> pending{&start};
  while (!pending.empty()) {
    const Record& record = *pending.back();
    pending.pop_back();
    if (condition(record)) return true;
    for (const Record* pointee : holdings.of(record).pointees) {
      if (seen.insert(pointee).second) pending.push_back(pointee);
    }
  }
  return false;
}

/// Whether a field is, or leads to, room for any number of pointers to `target`.
bool mayList(const HoldingsIndex& holdings, const Type& field, const Type& target) {
  const Type* inner = &field;
  while (inner->isIndirect() || inner->is(Type::Kind::Array)) {
    if (inner != &field && inner->isIndirect() && canHold(*inner, target)) return true;
    inner = inner->inner;
  }
  if (!inner->is(Type::Kind::Record)) return inner->is(Type::Kind::Void);
  return anyReachable(holdings, *inner->record, [&](const Record& record) {
    return holdings.of(record).hasOpaquePointer || holdings.pointsAt(record, target);
  });
}

}  // namespace

bool isSettings(const Record& record) {
  const auto isPublic = [](const Field* field) { return field->access == Access::Public; };
  return record.isComplete && !record.isPolymorphic &&
         std::cmp_greater_equal(std::ranges::count_if(record.fields, isPublic),
                                record.storedTypes.size()) &&
         std::ranges::all_of(record.bases,
                             [](const Base& base) { return isSettings(*base.record); });
}

bool isDeclaredOwner(const Record& record) {
  return record.isGslOwner && record.origin != Origin::Standard;
}

bool isStringClass(const Record& record) {
  return lowerCase(record.name).ends_with(words::kStringSuffix) && !record.hasTrivialDestructor &&
         !textSourcesOf(record).empty();
}

bool isValueClass(const Record& record) {
  return record.isComplete && record.claimsCopyable && !record.isAbstract;
}

bool mayOwnMemory(const HoldingsIndex& holdings, const Record& record) {
  const Holdings& held = holdings.of(record);
  if (held.isHidden) return true;
  const auto isContainer = [](const Record* part) { return part->origin == Origin::Standard; };
  return !record.hasTrivialDestructor && (held.hasPointers() || held.hasSmartPointer ||
                                          std::ranges::any_of(held.parts, isContainer));
}

bool isCoroutineResult(const HoldingsIndex& holdings, const Type& type) {
  return type.is(Type::Kind::Record) &&
         std::ranges::any_of(holdings.of(*type.record).parts, [](const Record* part) {
           return part->templateName == "std::coroutine_handle" ||
                  part->templateName == "std::generator";
         });
}

bool isHandleValue(const HoldingsIndex& holdings, const Record& record) {
  return isPlain(record) && !isSettings(record) && record.size <= 2 * sizeof(void*) &&
         holdings.of(record).hasOpaquePointer;
}

bool declaresWayTo(const HoldingsIndex& holdings, const Record& from, const Record& to) {
  return anyReachable(holdings, from, [&](const Record& record) {
    return std::ranges::any_of(holdings.of(record).parts,
                               [&](const Record* part) { return areRelatives(*part, to); });
  });
}

bool holdsOnlyOne(const HoldingsIndex& holdings, const Record& keeper, const Type& target) {
  if (holdings.of(keeper).isHidden) return false;
  size_t count = 0;
  std::vector<const Record*> pending{&keeper};
  while (!pending.empty()) {
    const Record& record = *pending.back();
    pending.pop_back();
    for (const Type* field : record.storedTypes) {
      if (mayList(holdings, *field, target)) return false;
      count += field->isIndirect() && canHold(*field, target) ? 1 : 0;
    }
    for (const Base& base : record.bases) pending.push_back(base.record);
  }
  return count == 1;
}

}  // namespace cxxtract
