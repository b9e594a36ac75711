// Tells of the headers' initialisers that cannot run.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/report.h"
#include "stubgen/ir/dropped_initialiser.h"

namespace cxxtract {

std::vector<ReportEntry> reportInitialisers(const std::set<DroppedInitialiser>& dropped);

/// Empty if none was dropped.
std::string adviseOnInitialisers(const std::set<DroppedInitialiser>& dropped);

}  // namespace cxxtract
