#include "extractor/extractor.h"

#include "extractor/declarations/oversized.h"
#include "extractor/macros/macro_hiding.h"
#include "extractor/parse/parse_headers.h"
#include "extractor/selection/defining_headers.h"
#include "extractor/selection/instantiations.h"
#include "extractor/selection/neighbours.h"
#include "extractor/selection/unknown_layouts.h"

namespace cxxtract {

Api extract(const ExtractOptions& options) {
  const std::unique_ptr<TranslationUnit> unit = parseHeaders(options);
  Snippets snippets(*unit);
  DeclarationTable table(*unit, options.ownHeaders);
  DeclarationImporter declarations(table, snippets);
  TemplateImporter templates(table, declarations.functions(), snippets);
  MacroImporter macros(table, declarations.functions(), snippets);
  Selection selection(table.api(), options, [&](const Record& record) {
    if (declarations.expand(record)) templates.specialiseFor(record);
  });
  Instantiations instantiations(table, snippets, declarations, templates, macros, selection);

  declarations.importHeaders();
  for (const std::string& request : options.instantiations) instantiations.instantiate(request);
  macros.importTheRest();
  templates.specialiseFreeTemplates();
  selection.gather(declarations.declaredClasses());
  templates.deduceUpcasts();
  NeighbourImporter neighbours(table, snippets, declarations, templates);
  openNeighbours(table.api(), neighbours, selection);
  declarations.finish();

  templates.leaveUnusedTemplates();
  hideMacros(table, declarations, snippets);
  selection.skipTheRest();
  skipOversized(table.api());
  if (DoubtfulLayouts layouts(mostLayoutRule(*unit, options)); layouts.areAnyIn(*unit)) {
    ExtractOptions settled = options;
    settled.standard = provenStandard(options);
    if (settled.standard) {
      return extract(settled);
    }
    skipUnknownLayouts(layouts, table, declarations.functions(), options);
  }
  findDefiningHeaders(*unit, table.api());
  return std::move(table.api());
}

}  // namespace cxxtract
