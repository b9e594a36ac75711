#include "mapping/lifetimes/fields.h"

#include <algorithm>

#include "mapping/forms/object_crossing.h"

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
bool anyReachable(Reach& reach, const Record& start, Condition condition) {
  std::set<const Record*> seen{&start};
  std::vector<const Record*> pending{&start};
  while (!pending.empty()) {
    const Record& record = *pending.back();
    pending.pop_back();
    if (condition(record)) return true;
    for (const Record* pointee : reach.holdingsOf(record).pointees) {
      if (seen.insert(pointee).second) pending.push_back(pointee);
    }
  }
  return false;
}

/// Whether a field is, or leads to, room for any number of pointers to `target`.
bool mayList(Reach& reach, const Type& field, const Type& target) {
  const Type* inner = &field;
  while (inner->isIndirect() || inner->is(Type::Kind::Array)) {
    if (inner != &field && inner->isIndirect() && canHold(*inner, target)) return true;
    inner = inner->inner;
  }
  if (!inner->is(Type::Kind::Record)) return inner->is(Type::Kind::Void);
  return anyReachable(reach, *inner->record, [&](const Record& record) {
    return reach.holdingsOf(record).hasOpaquePointer || reach.pointsAt(record, target);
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

bool isHandleValue(Reach& reach, const Record& record) {
  return isPlain(record) && !isSettings(record) && record.size <= 2 * sizeof(void*) &&
         reach.holdingsOf(record).hasOpaquePointer;
}

bool declaresWayTo(Reach& reach, const Record& from, const Record& to) {
  return anyReachable(reach, from, [&](const Record& record) {
    return std::ranges::any_of(reach.holdingsOf(record).parts,
                               [&](const Record* part) { return areRelatives(*part, to); });
  });
}

bool holdsOnlyOne(Reach& reach, const Record& keeper, const Type& target) {
  if (reach.holdingsOf(keeper).isHidden) return false;
  size_t count = 0;
  std::vector<const Record*> pending{&keeper};
  while (!pending.empty()) {
    const Record& record = *pending.back();
    pending.pop_back();
    for (const Type* field : record.storedTypes) {
      if (mayList(reach, *field, target)) return false;
      count += field->isIndirect() && canHold(*field, target) ? 1 : 0;
    }
    for (const Base& base : record.bases) pending.push_back(base.record);
  }
  return count == 1;
}

}  // namespace cxxtract
