#include "mapping/bind/storage.h"

#include "mapping/bind/free_function.h"
#include "mapping/forms/object_crossing.h"
#include "model/type_queries.h"

namespace cxxtract {

at::NativeClass storageOf(PlanBuilder& builder, const Record& record) {
  std::string destroy = destroyStubOf(builder, record).value_or("");
  if (builder.stubs.failureOf(destroy)) destroy.clear();
  if (!destroy.empty()) builder.stubs.use(destroy);
  const Rule& rule = builder.inputs.rules.of(&record);
  // Only the call that makes an object knows its context.
  const Function* free = builder.inputs.rules.freeFunctionOf(rule);
  const bool needsContext = free != nullptr && free->parameters.size() > 1;
  return {.library = builder.inputs.library(),
          .name = record.qualifiedName,
          .size = record.size,
          .alignment = record.alignment,
          .isPlain = isPlain(record),
          .destroy = destroy,
          .free = needsContext ? "" : freeSymbol(builder, rule, &record)};
}

}  // namespace cxxtract
