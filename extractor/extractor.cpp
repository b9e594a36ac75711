#include "extractor/extractor.h"

#include "extractor/importer.h"
#include "extractor/parse_headers.h"

namespace cxxtract {

Api extract(const ExtractOptions& options) {
  const auto unit = parseHeaders(options);
  return Importer(*unit, options).run();
}

}  // namespace cxxtract
