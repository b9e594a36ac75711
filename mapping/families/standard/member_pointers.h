// Pointers to members, as values with a factory for each public member that fits.
#pragma once

#include <map>
#include <optional>
#include "mapping/forms/plan_builder.h"

namespace cxxtract {

struct MemberPointerClass {
  const Type* pointer = nullptr;
  const Record* record = nullptr;  // stands for the pointer, as a plain class of the same size
  JavaClassName name;
};

class MemberPointerFamily {
 public:
  Family operator();

 private:
  const MemberPointerClass& classOf(PlanBuilder& builder, const Type& pointer);

  std::map<const Type*, MemberPointerClass> classes_;
};

}  // namespace cxxtract
