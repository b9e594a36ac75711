// Durations, time points, dates, bit sets, paths, complex numbers and reference wrappers.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/values.h";

std::optional<CarrierDesign> designTime(PlanBuilder& builder, const Record& record,
                                        const TypeUse&) {
  const bool isPoint = record.templateName == "std::chrono::time_point";
  const Record* ticks = isPoint ? record.templateArguments[1].type->record : &record;
  if (ticks == nullptr || ticks->templateName != "std::chrono::duration") return std::nullopt;
  const Record& duration = *ticks;
  const Type& rep = *duration.templateArguments[0].type;
  const std::optional<Scalar> scalar = scalarOf(rep);
  if (!scalar && !rep.is(Type::Kind::Floating)) return std::nullopt;
  const std::string& spelling = duration.type->spelling;
  const Type* number = builder.types.longType();
  CarrierBuilder calls(builder, record,
                       JavaClassName{"java.time", isPoint ? "Instant" : "Duration"},
                       isPoint ? "InstantCarrier" : "DurationCarrier", {}, kHeader);
  calls.construct("make", fmt::format("cxxtract::from_ticks<{}>(@0)", spelling));
  calls.with("ticks", number).isNeededToPassIn = true;
  calls
      .query("ticks", number,
             fmt::format("cxxtract::to_ticks(@self{})", isPoint ? ".time_since_epoch()" : ""))
      .isNeededToGetOut = true;
  calls.constant("numerator", number, spelling + "::period::num");
  calls.constant("denominator", number, spelling + "::period::den");
  calls.scalarConstant(scalar ? scalar->as : CppShape::Base::Double);
  calls.addValueCalls();
  return calls.finish();
}

std::optional<CarrierDesign> designPath(PlanBuilder& builder, const Record& record,
                                        const TypeUse&) {
  const Type* text = builder.types.stringType();
  CarrierBuilder calls(builder, record, JavaClassName{"java.nio.file", "Path"}, "PathCarrier", {},
                       kHeader);
  // Windows keeps it in UTF-16, and may read plain narrow text in the locale's encoding.
  const bool isWide = builder.inputs.api.compilation.target.is(Target::System::Windows);
  if (isWide) {
    calls.construct("make", "std::filesystem::u8path(@0)");
  } else {
    calls.construct("make");
  }
  calls.with("text", text).isNeededToPassIn = true;
  calls.query("text", text, isWide ? "@self.u8string()" : "@self.native()").isNeededToGetOut = true;
  calls.addValueCalls();
  return calls.finish();
}

std::optional<CarrierDesign> designDate(PlanBuilder& builder, const Record& record,
                                        const TypeUse&) {
  const Type* number = builder.types.intType();
  CarrierBuilder calls(builder, record, JavaClassName{"java.time", "LocalDate"}, "DateCarrier", {},
                       kHeader);
  calls.construct("make", "std::chrono::year(@0) / @1 / @2").isNeededToPassIn = true;
  for (const char* part : {"year", "month", "day"}) calls.with(part, number);
  for (const auto& [part, as] :
       {std::pair("year", "int"), {"month", "unsigned"}, {"day", "unsigned"}}) {
    calls
        .query(part, number, fmt::format("static_cast<int>(static_cast<{}>(@self.{}()))", as, part))
        .isNeededToGetOut = true;
  }
  calls.addValueCalls();
  return calls.finish();
}

std::optional<CarrierDesign> designBitSet(PlanBuilder& builder, const Record& record,
                                          const TypeUse&) {
  const Type* text = builder.types.stringType();
  CarrierBuilder calls(builder, record, javaUtil("BitSet"), "BitSetCarrier", {}, kHeader);
  calls.construct("make");
  calls.with("digits", text).isNeededToPassIn = true;
  calls.query("digits", text, "@self.to_string()").isNeededToGetOut = true;
  calls.constant("size", builder.types.longType(), record.type->spelling + "().size()");
  calls.addValueCalls();
  return calls.finish();
}

std::optional<CarrierDesign> designComplex(PlanBuilder& builder, const Record& record,
                                           const TypeUse&) {
  const Type* number = record.templateArguments[0].type;
  const std::optional<Scalar> scalar = scalarOf(*number);
  if (!scalar || !number->is(Type::Kind::Floating)) return std::nullopt;
  const JavaType java = runtimeClass("Complex");
  CarrierBuilder calls(builder, record, java, "Carrier", {java}, kHeader);
  calls.construct("make").isNeededToPassIn = true;
  for (const char* part : {"real", "imag"}) calls.with(part, number);
  for (const char* part : {"real", "imag"}) {
    calls.query(part, number, fmt::format("@self.{}()", part)).isNeededToGetOut = true;
  }
  calls.addValueCalls();
  const char* cast = scalar->value == Primitive::Float ? "(float) " : "";
  calls.method(JavaType(carrierClass("Carrier"), {java}), "fromJava",
               {{.type = java, .name = "value"}},
               fmt::format("return make({0}value.real(), {0}value.imag());", cast));
  calls.method(java, "toJava", {}, {"return new ", java, "(real(), imag());"});
  return calls.finish();
}

std::optional<CarrierDesign> designReference(PlanBuilder& builder, const Record& record,
                                             const TypeUse& inside) {
  const Type* reference = builder.types.referenceTo(record.templateArguments[0].type);
  const std::optional<Part> part = partOf(builder, reference, inside);
  if (!part) return std::nullopt;
  CarrierBuilder calls(builder, record, part->java, "Carrier", {part->java}, kHeader);
  calls.construct("fromJava");
  calls.storing("value", *part).isNeededToPassIn = true;
  calls.read("toJava", *part, "@self.get()");
  return calls.finish();
}

}  // namespace

std::optional<Crossing> valueFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  const std::string& name = record.templateName;
  if (name == "std::chrono::duration" || name == "std::chrono::time_point") {
    return carry(builder, type, use, designTime);
  }
  if (record.qualifiedName == "std::filesystem::path") return carry(builder, type, use, designPath);
  if (record.qualifiedName == "std::chrono::year_month_day") {
    return carry(builder, type, use, designDate);
  }
  if (name == "std::bitset") return carry(builder, type, use, designBitSet);
  if (name == "std::complex") return carry(builder, type, use, designComplex);
  if (name == "std::reference_wrapper") return carry(builder, type, use, designReference);
  return std::nullopt;
}

}  // namespace cxxtract
