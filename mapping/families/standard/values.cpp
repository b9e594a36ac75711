// Durations, time points, paths, complex numbers and reference wrappers.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/values.h";

std::optional<CarrierDesign> designTime(Context& context, const Record& record, const Use&) {
  const bool isPoint = record.templateName == "std::chrono::time_point";
  const Record* ticks = isPoint ? record.templateArguments[1].type->record : &record;
  if (ticks == nullptr || ticks->templateName != "std::chrono::duration") return std::nullopt;
  const Record& duration = *ticks;
  const Type& rep = *duration.templateArguments[0].type;
  const std::optional<Scalar> scalar = scalarOf(rep);
  if (!scalar && !rep.is(Type::Kind::Floating)) return std::nullopt;
  const std::string& spelling = duration.type->spelling;
  const Type* number = context.types.longType();
  Designer designer(context, record, javaClass("java.time", isPoint ? "Instant" : "Duration"),
                    isPoint ? "InstantCarrier" : "DurationCarrier", {}, kHeader);
  designer.construct("make", fmt::format("cxxtract::from_ticks<{}>(@0)", spelling));
  designer.with("ticks", number).isNeededToPassIn = true;
  designer
      .query("ticks", number,
             fmt::format("cxxtract::to_ticks(@self{})", isPoint ? ".time_since_epoch()" : ""))
      .isNeededToGetOut = true;
  designer.constant("numerator", number, spelling + "::period::num");
  designer.constant("denominator", number, spelling + "::period::den");
  designer.method(javaLang("String"), "scalar", {},
                  fmt::format("return {};", javaString(scalar ? scalar->as : "double")));
  designer.addValueCalls();
  return designer.finish();
}

std::optional<CarrierDesign> designPath(Context& context, const Record& record, const Use&) {
  const Type* text = context.types.stringType();
  Designer designer(context, record, javaClass("java.nio.file", "Path"), "PathCarrier", {},
                    kHeader);
  designer.construct("make");
  designer.with("text", text).isNeededToPassIn = true;
  designer.query("text", text, "@self.native()").isNeededToGetOut = true;
  designer.addValueCalls();
  return designer.finish();
}

std::optional<CarrierDesign> designComplex(Context& context, const Record& record, const Use&) {
  const Type* number = record.templateArguments[0].type;
  const std::optional<Scalar> scalar = scalarOf(*number);
  if (!scalar || !number->is(Type::Kind::Floating)) return std::nullopt;
  const JavaCode java = runtimeClass("Complex");
  Designer designer(context, record, java, "Carrier", {java}, kHeader);
  designer.construct("make").isNeededToPassIn = true;
  for (const char* part : {"real", "imag"}) designer.with(part, number);
  for (const char* part : {"real", "imag"}) {
    designer.query(part, number, fmt::format("@self.{}()", part)).isNeededToGetOut = true;
  }
  designer.addValueCalls();
  const char* cast = scalar->as == "float" ? "(float) " : "";
  designer.method(generic(javaClass("org.cxxtract.carrier", "Carrier"), {java}), "fromJava",
                  {{.type = java, .name = "value"}},
                  fmt::format("return make({0}value.real(), {0}value.imag());", cast));
  designer.method(java, "toJava", {}, fmt::format("return new {}(real(), imag());", java));
  return designer.finish();
}

std::optional<CarrierDesign> designReference(Context& context, const Record& record,
                                             const Use& inside) {
  const Type* reference = context.types.referenceTo(record.templateArguments[0].type);
  const std::optional<Part> part = partOf(context, reference, inside);
  if (!part) return std::nullopt;
  Designer designer(context, record, part->java, "Carrier", {part->java}, kHeader);
  designer.construct("fromJava");
  designer.storing("value", *part).isNeededToPassIn = true;
  designer.read("toJava", *part, "@self.get()");
  return designer.finish();
}

}  // namespace

std::optional<Crossing> valueFamily(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.target().record;
  const std::string& name = record.templateName;
  if (name == "std::chrono::duration" || name == "std::chrono::time_point") {
    return carry(context, type, use, designTime);
  }
  if (record.qualifiedName == "std::filesystem::path") return carry(context, type, use, designPath);
  if (name == "std::complex") return carry(context, type, use, designComplex);
  if (name == "std::reference_wrapper") return carry(context, type, use, designReference);
  return std::nullopt;
}

}  // namespace cxxtract
