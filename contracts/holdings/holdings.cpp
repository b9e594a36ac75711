#include "contracts/holdings/holdings.h"

#include <algorithm>
#include <vector>

#include "model/hierarchy.h"

namespace cxxtract {
namespace {

bool hasRelative(const std::set<const Record*>& records, const Record& record) {
  return records.contains(&record) || std::ranges::any_of(records, [&](const Record* other) {
           return Hierarchy::isBaseOf(*other, record) || Hierarchy::isBaseOf(record, *other);
         });
}

/// The unqualified type that a smart pointer owns one or an array of; null for any other class.
const Type* ownedThrough(const Record& record) {
  if (record.smartPointer) return record.smartPointer->pointee->unqualified;
  if (record.origin != Origin::Standard || !record.templateName.ends_with("_ptr")) return nullptr;
  const Type* array = record.templateArguments.at(0).type;
  return array != nullptr && array->is(Type::Kind::Array) ? array->inner->unqualified : nullptr;
}

void addRecord(Holdings& holdings, const Record& record);

void addPart(Holdings& holdings, const Type& type) {
  if (type.is(Type::Kind::Array)) {
    addPart(holdings, *type.inner);
  } else if (type.is(Type::Kind::Record)) {
    addRecord(holdings, *type.record);
  } else if (type.isIndirect()) {
    const Type& target = *type.inner;
    if (target.is(Type::Kind::Record)) {
      holdings.pointees.insert(target.record);
      holdings.hasOpaquePointer = holdings.hasOpaquePointer || !target.record->isComplete;
    } else if (target.is(Type::Kind::Void)) {
      holdings.hasOpaquePointer = true;
    } else {
      holdings.scalars.insert(target.display);
      // An array of pointers, as hand-written lists have.
      if (target.is(Type::Kind::Pointer)) addPart(holdings, target);
    }
  }
}

void addRecord(Holdings& holdings, const Record& record) {
  if (!holdings.parts.insert(&record).second) return;
  if (record.smartPointer) {
    holdings.hasSmartPointer = true;
    addPart(holdings, *record.smartPointer->pointee);
  } else if (record.origin == Origin::Standard && !record.hasTrivialDestructor) {
    // A container's own pointers lead only to its elements.
    for (const TemplateArgument& argument : record.templateArguments) {
      if (argument.type != nullptr && !argument.isDefault) addPart(holdings, *argument.type);
    }
  } else {
    holdings.hasOpaquePointer = holdings.hasOpaquePointer || !record.isComplete;
    for (const Type* stored : record.storedTypes) addPart(holdings, *stored);
    for (const Base& base : record.bases) addRecord(holdings, *base.record);
  }
}

}  // namespace

const Holdings& HoldingsIndex::of(const Record& record) const {
  const auto [entry, isNew] = holdings_.try_emplace(&record);
  if (isNew) {
    addRecord(entry->second, record);
    entry->second.isHidden = !record.isComplete || record.isAbstract;
  }
  return entry->second;
}

bool HoldingsIndex::pointsAt(const Record& holder, const Type& target) const {
  const Holdings& holdings = of(holder);
  if (target.is(Type::Kind::Record)) return hasRelative(holdings.pointees, *target.record);
  if (target.is(Type::Kind::Void)) return holdings.hasOpaquePointer || !holdings.scalars.empty();
  // A smart pointer takes over only what it may write to.
  const auto takesIt = [&](const Record* part) {
    return !target.isConst && ownedThrough(*part) == target.unqualified;
  };
  return std::ranges::any_of(holdings.parts, takesIt) ||
         holdings.scalars.contains(target.display) ||
         holdings.scalars.contains("const " + target.display);
}

bool HoldingsIndex::pointsAtText(const Record& holder, const Type& character) const {
  return of(holder).scalars.contains("const " + character.unqualified->display);
}

bool HoldingsIndex::leadsTo(const Record& from, const Record& to) const {
  const auto [entry, isNew] = closures_.try_emplace(&from);
  Closure& closure = entry->second;
  std::vector<const Record*> pending;
  if (isNew) pending.push_back(&from);
  while (!pending.empty() && !closure.isOpaque) {
    const Holdings& holdings = of(*pending.back());
    pending.pop_back();
    closure.isOpaque = holdings.isOpaque();
    closure.records.insert(holdings.parts.begin(), holdings.parts.end());
    for (const Record* pointee : holdings.pointees) {
      if (closure.records.insert(pointee).second) pending.push_back(pointee);
    }
  }
  return closure.isOpaque || hasRelative(closure.records, to);
}

}  // namespace cxxtract
