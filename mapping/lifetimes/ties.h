// The ties between the receiver, the arguments and the result of one call.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "mapping/lifetimes/call.h"

namespace cxxtract {

/// Who keeps an operand alive, and for how long.
struct Keep {
  std::set<int> holders;
  std::string evidence;
  bool isLatestOnly = false;
  std::optional<int> key;  // the argument for each value of which the latest is kept
};

/// From the user's rule, attributes, the inline body, and then the types.
Keep keepOf(const Call& call, const Operand& operand);

/// The borrowed results that depend on an operand.
std::set<int> borrowersOf(const Call& call, const Operand& operand, const Keep& keep);

/// The holders that take over what an operand keeps.
std::set<int> sharersOf(const Call& call, const Operand& operand, const Keep& keep);

/// The holders that the objects in a smart pointer, or in a container of them, may pass to.
std::set<int> recipientsOf(const Call& call, const Operand& operand);

/// Judging by the types: whether a new object, or a view, holds on to an operand.
bool mayPointAt(const Call& call, const Operand& product, const Operand& operand);

/// Judging by the types: whether an object can point at memory that an operand owns.
bool mayPointInside(const Call& call, const Record& holder, const Operand& operand);

/// Judging by the types: whether the call's subject, or with none the library, keeps an operand.
bool subjectMayKeep(const Call& call, const Operand& operand);

/// Says whether the subject keeps only the latest of an operand, given that it keeps it.
void limitKeep(const Call& call, const Operand& operand, Keep& keep);

/// What a pointer to an operand's data points at.
const Type& pointeeOf(const Call& call, const Operand& operand);

}  // namespace cxxtract
