// Writes a graph as code for a stack machine.
#pragma once

#include <string>

#include "stubgen/leaf/graph.h"

namespace cxxtract::leaf {

/// The graph starts with a variable for each parameter. Throws NotALeaf if the code is too large.
std::string writeStackCode(const Graph& graph, unsigned parameters, unsigned blocks);

}  // namespace cxxtract::leaf
