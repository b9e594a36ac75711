// What is known besides a call's own declaration.
#pragma once

#include "contracts/holdings/holdings.h"
#include "contracts/keeping/destroyers.h"
#include "contracts/keeping/removers.h"
#include "contracts/rules/rule_book.h"
#include "model/code_facts.h"
#include "model/hierarchy.h"
#include "model/stubs.h"

namespace cxxtract {

/// Of the library as a whole.
struct Background {
  const RuleBook& rules;
  const HoldingsIndex& holdings;
  const Hierarchy& hierarchy;
  const Destroyers& destroyers;
  const Removers& removers;
};

/// Of one call. Either may be null.
struct CallFacts {
  const StubFacts* stub = nullptr;
  const CodeFacts* code = nullptr;
};

}  // namespace cxxtract
