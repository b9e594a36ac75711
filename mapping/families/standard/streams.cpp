// istream and ostream, as InputStream and OutputStream.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/streams.h";

/// Headers often have only <iosfwd>, where the stubs have the classes' definitions.
struct Streams {
  explicit Streams(PlanBuilder& builder)
      : input(&builder.types.addRecord("std::istream")),
        output(&builder.types.addRecord("std::ostream")) {}

  const Record* input;
  const Record* output;
};

CarrierDesign designStream(PlanBuilder& builder, const Record& record, const JavaCode& carrier) {
  DerivedTypes& types = builder.types;
  const bool isInput = &record == builder.memo<Streams>().input;
  const std::string name = isInput ? "InputStream" : "OutputStream";
  const std::string made = fmt::format("cxxtract::java_stream<{}>", record.type->spelling);
  CarrierBuilder calls(builder, record, javaClass("java.io", name), name + "Carrier", {}, kHeader);
  calls.constant("open", types.pointerTo(record.type), made + "::open(@0)");
  CarrierCall& open = calls.with("upcall", types.longType());
  open.operation.resultClass = carrier;
  open.operation.annotations = {annotation("Owned")};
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
  const Streams& streams = builder.memo<Streams>();
  const Record& defined = isInput ? *streams.input : *streams.output;
  Type same = type;
  same.inner = defined.type;
  std::optional<Crossing> crossing =
      carriedCrossing(builder, same, use, [&](const TypeUse&, const JavaCode& carrier) {
        return designStream(builder, defined, carrier);
      });
  if (!crossing) return std::nullopt;
  crossing->includes.insert(kHeader);
  if (use.is(TypeUse::Role::Parameter) && type.isReference()) {
    crossing->annotations.push_back(annotation("NonNull"));
  }
  return crossing;
}

}  // namespace cxxtract
