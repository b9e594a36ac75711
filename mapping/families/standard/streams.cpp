// istream and ostream, as InputStream and OutputStream.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/streams.h";

CarrierDesign designStream(PlanBuilder& builder, const Record& record, bool isInput,
                           const JavaClassName& carrier) {
  DerivedTypes& types = builder.types;

  const std::string name = isInput ? "InputStream" : "OutputStream";
  const std::string made = fmt::format("cxxtract::java_stream<{}>", record.type->spelling);
  CarrierBuilder calls(builder, record, JavaClassName{"java.io", name}, name + "Carrier", {},
                       kHeader);
  calls.constant("open", types.pointerTo(record.type), made + "::open(@0)");
  CarrierCall& open = calls.with("upcall", types.longType());
  open.operation.resultClass = carrier;
  open.operation.annotations = {at::Owned{}};
  open.isNeededToPassIn = true;
  if (isInput) {
    calls.change("giveBack", types.voidType(), made + "::give_back(@self)");
    calls.change("read", types.longType(), "cxxtract::read_some(@self, @all)");
  } else {
    calls.change("flush", types.boolType(), "!@self.flush().fail()");
    calls.change("write", types.boolType(), "!@self.write(@all).fail()");
  }
  calls.with("bytes", types.pointerTo(textCharacterOf(*types.stringType())));
  calls.with("count", types.longType());
  return calls.finish(true);
}

}  // namespace

std::optional<Crossing> streamFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  const bool isInput = record.templateName == "std::basic_istream";
  if ((!isInput && record.templateName != "std::basic_ostream") || !type.isIndirect() ||
      type.inner->isConst || record.templateArguments[0].type->display != "char") {
    return std::nullopt;
  }
  // Headers often have only <iosfwd>, where the stubs have the classes' definitions.
  const Record& defined = builder.types.recordSpelled(isInput ? "std::istream" : "std::ostream");
  Type same = type;
  same.inner = defined.type;
  std::optional<Crossing> crossing =
      carriedCrossing(builder, same, use, [&](const TypeUse&, const JavaClassName& carrier) {
        return designStream(builder, defined, isInput, carrier);
      });
  if (!crossing) return std::nullopt;
  crossing->includes.insert(kHeader);
  if (use.is(TypeUse::Role::Parameter) && type.isReference()) {
    crossing->annotations.emplace_back(at::NonNull{});
  }
  return crossing;
}

}  // namespace cxxtract
