// Which rules of layout the linked code may have been compiled by.
#pragma once

#include <set>
#include <string>

#include "model/basics.h"

namespace cxxtract {

struct LayoutRules {
  LayoutRule least{};  // the one to use
  LayoutRule most{};   // a class that this would lay out otherwise is in doubt
};

/// With no `compilers`, layouts are those of a GCC program. Unless `isStandardKnown`, the library
/// may have been compiled in an earlier standard than its headers are parsed in.
LayoutRules layoutRulesFor(const std::set<Compiler>& compilers, const std::string& standard,
                           bool isStandardKnown);

}  // namespace cxxtract
