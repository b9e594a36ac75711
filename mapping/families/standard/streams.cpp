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
  explicit Streams(Context& context)
      : input(&context.types.addRecord("std::istream")),
        output(&context.types.addRecord("std::ostream")) {}

  const Record* input;
  const Record* output;
};

CarrierDesign designStream(Context& context, const Record& record, const JavaCode& carrier) {
  DerivedTypes& types = context.types;
  const bool isInput = &record == context.memo<Streams>().input;
  const std::string name = isInput ? "InputStream" : "OutputStream";
  const std::string made = fmt::format("cxxtract::java_stream<{}>", record.type->spelling);
  Designer designer(context, record, javaClass("java.io", name), name + "Carrier", {}, kHeader);
  designer.constant("open", types.pointerTo(record.type), made + "::open(@0)");
  CarrierCall& open = designer.with("upcall", types.longType());
  open.operation.resultClass = carrier;
  open.operation.annotations = {annotation("Owned")};
  open.isNeededToPassIn = true;
  if (isInput) {
    designer.change("giveBack", types.voidType(), made + "::give_back(@self)");
    designer.change("read", types.longType(), "cxxtract::read_some(@self, @all)");
  } else {
    designer.change("flush", types.boolType(), "!@self.flush().fail()");
    designer.change("write", types.boolType(), "!@self.write(@all).fail()");
  }
  designer.with("bytes", types.pointerTo(textCharacterOf(*types.stringType())));
  designer.with("count", types.longType());
  return designer.finish(true);
}

}  // namespace

std::optional<Crossing> streamFamily(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.target().record;
  const bool isInput = record.templateName == "std::basic_istream";
  if ((!isInput && record.templateName != "std::basic_ostream") || !type.isIndirect() ||
      type.inner->isConst || record.templateArguments[0].type->display != "char") {
    return std::nullopt;
  }
  const Streams& streams = context.memo<Streams>();
  const Record& defined = isInput ? *streams.input : *streams.output;
  Type same = type;
  same.inner = defined.type;
  std::optional<Crossing> crossing = carriedCrossing(
      context, same, use,
      [&](const Use&, const JavaCode& carrier) { return designStream(context, defined, carrier); });
  if (!crossing) return std::nullopt;
  crossing->includes.insert(kHeader);
  if (use.is(Use::Role::Parameter) && type.isReference()) {
    crossing->annotations.push_back(annotation("NonNull"));
  }
  return crossing;
}

}  // namespace cxxtract
