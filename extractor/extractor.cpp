#include "extractor/extractor.h"

#include "extractor/declarations/declaration_importer.h"
#include "extractor/parse/parse_headers.h"

namespace cxxtract {

Api extract(const ExtractOptions& options) {
  const auto unit = parseHeaders(options);
  return Importer(*unit, options).run();
}

}  // namespace cxxtract
