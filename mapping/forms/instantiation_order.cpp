#include "mapping/forms/instantiation_order.h"

#include <fmt/format.h>

#include "mapping/inputs/identifiers.h"

namespace cxxtract {

void needArgumentsFirst(PlanBuilder& builder, const Type& type, std::vector<std::string>& needs) {
  const Record* record = type.target().record;
  if (record == nullptr) return;
  for (const TemplateArgument& argument : record->templateArguments) {
    if (argument.type == nullptr || argument.isDefault) continue;
    needArgumentsFirst(builder, *argument.type, needs);
    const Record* inner = argument.type->is(Type::Kind::Record) ? argument.type->record : nullptr;
    if (record->origin != Origin::Own || inner == nullptr || inner->templateName.empty() ||
        !inner->isComplete || inner->access != Access::Public ||
        !builder.inputs.bindsMembersOf(*inner) || inner->origin != Origin::Own) {
      continue;
    }
    const std::string code =
        fmt::format(R"(static_assert(sizeof({}) != 0, "");)", inner->type->spelling);
    needs.push_back(builder.stubs.offer(
        {.kind = Piece::Kind::Declaration,
         .name = fmt::format("cxxtract_complete_{}{:x}", shortHash(code), code.size()),
         .comment = "It is instantiated before the templates that take it.",
         .code = code}));
  }
}

}  // namespace cxxtract
