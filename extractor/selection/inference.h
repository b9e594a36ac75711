// Binds the templates that nobody has specialised, with the arguments that evidence points to.
#pragma once

#include "extractor/selection/selection.h"
#include "extractor/templates/template_importer.h"

namespace cxxtract {

/// Comes after all that the headers and the options ask for, so it takes nothing from that.
void inferSpecialisations(DeclarationTable& table, Snippets& snippets, FunctionImporter& functions,
                          TemplateImporter& templates, Selection& selection,
                          const ExtractOptions& options);

}  // namespace cxxtract
