// The contracts of a sketch, in words.
#pragma once

#include <string>
#include <vector>

#include "model/code_facts.h"
#include "model/rules.h"
#include "tests/unit/contracts/sketch.h"

namespace cxxtract {

struct Given {
  std::vector<Rule> rules;
  const CodeFacts* code = nullptr;
};

/// A line for each claim about the sketch's last function, or with none about its fields:
/// `log kept by this [declared-field]`. The brackets hold the guess, or else the evidence.
std::vector<std::string> claimsOf(Sketch& sketch, const Given& given = {});

inline std::vector<std::string> claimsOf(const std::string& text, const Given& given = {}) {
  Sketch sketch(text);
  return claimsOf(sketch, given);
}

}  // namespace cxxtract
