// Operations that no header declares.
#pragma once

#include <memory>
#include <utility>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Adds a convenience with a declaration of its own, which documents it and which no rule matches.
/// `operation` states its lifetimes.
inline void addMadeUp(MemberScope& scope, Operation operation, Function declaration) {
  const auto both = std::make_shared<std::pair<Operation, Function>>(std::move(operation),
                                                                     std::move(declaration));
  Operation& added = both->first;
  added.naming = Operation::Naming::Optional;
  added.declaration = &both->second;
  added.function = added.kind == Operation::Kind::Call ? &both->second : nullptr;
  added.statesLifetimes = true;
  scope.operations.emplace_back(both, &added);
}

}  // namespace cxxtract
