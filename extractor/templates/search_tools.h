// What the searches for template arguments share.
#pragma once

#include "extractor/templates/bound_types.h"
#include "extractor/templates/exported_templates.h"
#include "extractor/templates/stand_ins.h"
#include "extractor/templates/template_importer.h"

namespace cxxtract {

struct SearchTools {
  DeclarationTable& table;
  Snippets& snippets;
  FunctionImporter& functions;
  TemplateImporter& templates;
  StandIns& standIns;
  const ExportedTemplates& exports;
  const BoundTypes& bound;
};

}  // namespace cxxtract
