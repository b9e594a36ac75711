// Says what a summary means for each operand, and for the result.
#pragma once

#include "model/code_facts.h"
#include "reader/pointers/summary.h"

namespace cxxtract::reader {

CodeFacts factsOf(const Summary& summary, const CodeQuestion& question,
                  const Convention& convention);

}  // namespace cxxtract::reader
