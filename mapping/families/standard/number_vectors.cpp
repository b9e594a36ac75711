// Vectors of numbers, as copies in Java's arrays.

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/array_forms.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {
namespace {

std::optional<CarrierDesign> designArray(PlanBuilder& builder, const Record& record,
                                         const TypeUse& /*inside*/) {
  const Scalar numbers = *numbersIn(*record.type);
  const JavaType array = JavaType(numbers.sameWidth).array();
  const Type* number = builder.types.longType();
  CarrierBuilder calls(builder, record, array, "ArrayCarrier", {array}, "cxxtract/containers.h");
  calls.construct("create").isNeededToPassIn = true;
  calls.change("makeRoom", number, "cxxtract::make_room(@self, @0)");
  calls.with("size", number).isNeededToPassIn = true;
  calls.change("accept", builder.types.voidType(), "cxxtract::accept(@self, @0)");
  calls.with("size", number).isNeededToPassIn = true;
  calls.query("size", number, "@self.size()").isNeededToGetOut = true;
  calls.query("data", number, "@self.data()").isNeededToGetOut = true;
  calls.classConstant("primitive", numbers.sameWidth);
  if (numbers.isWidened) calls.scalarConstant(numbers.as);
  return calls.finish();
}

std::optional<Crossing> asArray(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  return carry(builder, type, use, designArray, "Array");
}

std::optional<Crossing> asRefToArray(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const auto array = asArray(builder, *type.inner, use.nested(TypeUse::Role::Memory));
  std::optional<Crossing> ref = referenceFamily(builder, type, use);
  if (!array || !ref) return std::nullopt;
  ref->java.arguments = {array->java};
  ref->carrier = array->carrier;
  ref->dependencies = array->dependencies;
  return ref;
}

}  // namespace

std::optional<Crossing> numberVectorFamily(PlanBuilder& builder, const Type& type,
                                           const TypeUse& use) {
  const bool isParameter = use.is(TypeUse::Role::Parameter);
  if (isParameter && use.style.takesArrays && numbersIn(type.target())) {
    // The vector is made for the call, so a parameter by value need not copy it again.
    TypeUse moving = use;
    moving.style.isMoving = true;
    return asArray(builder, type, moving);
  }
  if (!use.style.givesBytes || !isVectorOfBytes(type.target())) return std::nullopt;
  if (isParameter) return isOutParameter(type) ? asRefToArray(builder, type, use) : std::nullopt;
  if (!type.isIndirect()) return asArray(builder, type, use);
  DerivedTypes& types = builder.types;
  const Type* read = types.constOf(type.inner);
  return asArray(builder,
                 type.is(Type::Kind::Pointer) ? *types.pointerTo(read) : *types.referenceTo(read),
                 use);
}

}  // namespace cxxtract
