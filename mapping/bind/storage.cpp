#include "mapping/bind/storage.h"

#include "mapping/bind/free_function.h"
#include "mapping/forms/object_crossing.h"
#include "model/type_queries.h"

namespace cxxtract {

at::NativeClass storageOf(PlanBuilder& builder, const Record& record) {
  std::string destroy = destroyStubOf(builder, record).value_or("");
  if (builder.stubs.failureOf(destroy)) destroy.clear();
  if (!destroy.empty()) builder.stubs.use(destroy);
  return {.library = builder.inputs.library(),
          .name = record.qualifiedName,
          .size = record.size,
          .alignment = record.alignment,
          .isPlain = isPlain(record),
          .destroy = destroy,
          .free = freeSymbol(builder, builder.inputs.rules.of(&record))};
}

}  // namespace cxxtract
