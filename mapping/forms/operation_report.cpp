#include "mapping/forms/operation_report.h"

#include <fmt/format.h>

namespace cxxtract {

ReportEntry* entryOf(PlanBuilder& builder, const Operation& operation) {
  if (!operation.reportKind) return nullptr;
  ReportEntry& entry = builder.report.entryOf(*operation.declaration, *operation.reportKind);
  if (const Function* function = operation.function) {
    entry.isTemplated = entry.isTemplated || !function->templateArguments.empty();
    entry.isImplicit = function->isImplicit;
  }
  return &entry;
}

void reportSkip(PlanBuilder& builder, const Operation& operation, const Skip& skip,
                bool isPartial) {
  const Function* function = operation.function;
  if (!operation.reportKind) return;
  const Skip reason = builder.inputs.rules.skipOf(*operation.declaration).value_or(skip);
  if (function != nullptr && function->isRequested && !isPartial &&
      reason.reason != SkipReason::Excluded) {
    throw UserError(
        fmt::format("--instantiate: {} cannot be bound. {}", function->signature, reason.detail));
  }
  if (!isPartial) {
    Reporter::skip(*entryOf(builder, operation), reason);
    return;
  }
  const bool isWrite = operation.kind == Operation::Kind::Write || operation.name == "set";
  builder.report.skipPart(*operation.declaration, isWrite ? "assignment" : "one of its overloads",
                          reason);
}

}  // namespace cxxtract
