// Every type family, in the order in which they are asked.
#pragma once

#include <functional>
#include "mapping/callbacks/callbacks.h"
#include "mapping/families/conversions.h"
#include "mapping/families/families.h"
#include "mapping/families/smart_pointers.h"
#include "mapping/families/standard/member_pointers.h"
#include "mapping/families/standard/standard.h"
#include "mapping/forms/object_crossing.h"

namespace cxxtract {

/// Holds the families that remember something, for the length of a plan.
struct FamilyTable {
  explicit FamilyTable(PlanBuilder& builder) : callbacks(builder) {
    // The more particular come first: any class is at least an object, and any pointer an address.
    builder.families = {scalarFamily,
                        enumFamily,
                        std::ref(callbacks),
                        smartPointerFamily,
                        std::ref(memberPointers),
                        standardFamily,
                        textFamily,
                        std::ref(conversions),
                        arrayFamily,
                        objectFamily,
                        referenceFamily,
                        bufferFamily};
  }
  FamilyTable(const FamilyTable&) = delete;
  FamilyTable& operator=(const FamilyTable&) = delete;

  CallbackFamily callbacks;
  MemberPointerFamily memberPointers;
  ConversionFamily conversions;
};

}  // namespace cxxtract
