// Decides which classes of other libraries get their members, and which members those are.
#pragma once

#include "extractor/selection/neighbour_importer.h"
#include "extractor/selection/selection.h"

namespace cxxtract {

/// Opens what the selected API inherits from, holds or takes, and the small classes that the
/// members of those mention. A member that mentions any other class is skipped, so it spreads no
/// further. If sibling headers were added, `named` is the API without them, and the classes that it
/// only declares are opened too.
void openNeighbours(Api& api, NeighbourImporter& importer, Selection& selection, const Api* named);

}  // namespace cxxtract
