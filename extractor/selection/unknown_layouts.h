// Leaves out what depends on a layout that the tool cannot know.
#pragma once

#include "extractor/declarations/function_importer.h"
#include "extractor/parse/doubtful_layouts.h"
#include "extractor/parse/extract_options.h"

namespace cxxtract {

/// A class in doubt becomes an opaque handle, which only the library's compiled code may touch.
void skipUnknownLayouts(DoubtfulLayouts& layouts, DeclarationTable& table,
                        const FunctionImporter& functions, const ExtractOptions& options);

}  // namespace cxxtract
