#include "mapping/bind/storage.h"

#include <climits>
#include "mapping/bind/free_function.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

std::vector<JavaCode> storageElements(PlanBuilder& builder, const Record& record) {
  std::string destroy = destroyStubOf(builder, record).value_or("");
  if (builder.stubs.failureOf(destroy)) destroy.clear();
  if (!destroy.empty()) builder.stubs.use(destroy);
  return {
      classElement("library", builder.inputs.library()),
      textElement("name", record.qualifiedName),
      element("size", record.size == 0 ? ""
                                       : integerLiteral(static_cast<std::int64_t>(record.size),
                                                        record.size > INT_MAX ? "long" : "int")),
      element("align", record.alignment == 0 ? "" : std::to_string(record.alignment)),
      flagElement("plain", isPlain(record)),
      textElement("destroy", destroy),
      textElement("free", freeSymbol(builder, builder.inputs.rules.of(&record)))};
}

}  // namespace cxxtract
