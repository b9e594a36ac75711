#include "extractor/extractor.h"

#include "extractor/declarations/oversized.h"
#include "extractor/macros/macro_hiding.h"
#include "extractor/parse/parse_headers.h"
#include "extractor/selection/defining_headers.h"
#include "extractor/selection/inference.h"
#include "extractor/selection/instantiations.h"
#include "extractor/selection/neighbours.h"
#include "extractor/selection/sibling_headers.h"
#include "extractor/selection/unknown_layouts.h"

namespace cxxtract {
namespace {

struct Extracted {
  Api api;
  /// If set there is no API: this standard settles a layout, and the headers must be read in it.
  std::optional<std::string> provenStandard;
};

/// If the unit has sibling headers, `named` is the API without them.
Extracted extractFrom(TranslationUnit& unit, const ExtractOptions& options, const Api* named) {
  Snippets snippets(unit);
  DeclarationTable table(unit, options.ownHeaders);
  DeclarationImporter declarations(table, snippets);
  TemplateImporter templates(table, declarations.functions(), snippets);
  MacroImporter macros(table, declarations.functions(), snippets);
  const auto expand = [&](const Record& record) {
    if (declarations.expand(record)) templates.specialiseFor(record);
  };
  Selection selection(table.api(), options, expand,
                      [&](const Function& function) { return templates.confirm(function); });
  Instantiations instantiations(table, snippets, declarations, templates, macros, selection);

  declarations.importHeaders();
  for (const std::string& request : options.instantiations) instantiations.instantiate(request);
  macros.importTheRest();
  templates.specialiseFreeTemplates();
  selection.gather(declarations.declaredClasses());
  templates.deduceUpcasts();
  inferSpecialisations(table, snippets, declarations.functions(), templates, selection, options);
  NeighbourImporter neighbours(table, snippets, declarations, templates);
  openNeighbours(table.api(), neighbours, selection, named);
  declarations.finish();

  templates.leaveUnusedTemplates();
  hideMacros(table, declarations, snippets);
  selection.skipTheRest();
  skipOversized(table.api());
  if (DoubtfulLayouts layouts(mostLayoutRule(unit, options)); layouts.areAnyIn(unit)) {
    if (named == nullptr) {
      if (auto standard = provenStandard(options)) return {.provenStandard = std::move(standard)};
    }
    skipUnknownLayouts(layouts, table, declarations.functions(), options);
  } else if (!unit.isCxx() && options.target.is(Target::System::Windows) &&
             unit.layoutRule() != LayoutRule::Clang) {
    skipUnknownLayouts(layouts, table, declarations.functions(), options);
  }
  findDefiningHeaders(unit, table.api());
  return {.api = std::move(table.api())};
}

}  // namespace

Api extract(const ExtractOptions& options,
            const std::function<void(const Compilation&)>& onParsed) {
  std::unique_ptr<TranslationUnit> parsed = parseHeaders(options);
  if (onParsed) onParsed(parsed->compilation());
  Extracted first = extractFrom(*parsed, options, nullptr);
  parsed.reset();
  ExtractOptions again = options;
  if (first.provenStandard) {
    again.standard = first.provenStandard;
    return extract(again, onParsed);
  }
  again.note = nullptr;  // all has been said once
  return withSiblingHeaders(std::move(first.api), [&](TranslationUnit& unit, const Api& named) {
    return extractFrom(unit, again, &named).api;
  });
}

}  // namespace cxxtract
