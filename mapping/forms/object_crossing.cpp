#include "mapping/forms/object_crossing.h"

#include <fmt/format.h>

#include "mapping/forms/instantiation_order.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

std::optional<Crossing> valueResult(PlanBuilder& builder, const Type& type) {
  const Record& record = *type.record;
  const std::string spelling = builder.types.simpleSpelling(*type.unqualified);
  Crossing crossing;
  if (builder.inputs.isC()) {
    crossing.code = "CXXTRACT_OUT_VALUE(@result, @value)";
  } else if (isPlain(record)) {
    crossing.code = fmt::format("cxxtract::out(::new (@result) {}(@value))", spelling);
  } else if (const auto destroy = destroyStubOf(builder, record)) {
    crossing.code = fmt::format("cxxtract::out({} {}(@value))", newFor(record), spelling);
    crossing.dependencies = {*destroy};
  } else {
    return std::nullopt;
  }
  crossing.as = CppShape::Base::Object;
  return crossing;
}

Crossing valueParameter(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.record;
  if (builder.inputs.isC()) {
    Crossing crossing = addressCrossing(builder, type, use);
    crossing.as = CppShape::Base::Object;
    crossing.isInMemory = true;
    return crossing;
  }
  const bool moves = !record.claimsCopyable || (use.style.isMoving && !isPlain(record));
  Crossing crossing = addressCrossing(builder,
                                      moves ? *builder.types.rvalueReferenceTo(type.unqualified)
                                            : *builder.types.constReferenceTo(&type),
                                      use);
  const CppShape object = CppShape::Base::Object;
  crossing.as = moves ? object.rvalueReference() : object;
  return crossing;
}

}  // namespace

std::string newFor(const Record& record) { return record.forbidsNew ? "::new" : "new"; }

std::string deleteFor(const Record& record) { return record.forbidsNew ? "::delete" : "delete"; }

std::optional<std::string> destroyStubOf(PlanBuilder& builder, const Record& record) {
  if (builder.inputs.isC() || !record.isComplete || record.destructorAccess != Access::Public ||
      (record.isAbstract && !record.hasVirtualDestructor)) {
    return std::nullopt;
  }
  const std::string self =
      fmt::format("static_cast<{}>(self)", builder.types.pointerTo(record.type)->spelling);
  // Its destructor would end the process, where a Java thread just runs on.
  const std::string detach = record.qualifiedName == "std::thread"
                                 ? fmt::format("if ({0}->joinable()) {0}->detach();\n", self)
                                 : "";
  Piece stub = makeStub(record.qualifiedName + "::delete", {"void* self"},
                        fmt::format("{}{} {};\nreturn 0;", detach, deleteFor(record), self));
  stub.comment = fmt::format("{}::~{}()", record.qualifiedName, record.name);
  stub.position = record.position;
  needArgumentsFirst(builder, *record.type, stub.needs);
  return builder.stubs.offer(std::move(stub));
}

std::optional<Crossing> objectCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  std::optional<Crossing> crossing;
  if (type.isIndirect()) {
    crossing = addressCrossing(builder, type, use);
    crossing->as = shapeOf(type);
    crossing->distance = type.is(Type::Kind::Reference) ? 0 : type.is(Type::Kind::Pointer) ? 1 : 2;
  } else if (!record.isComplete) {
    return std::nullopt;
  } else if (use.is(TypeUse::Role::Memory)) {
    crossing = Crossing{.as = shapeOf(type), .isInMemory = true};
  } else {
    crossing = use.is(TypeUse::Role::Result) ? valueResult(builder, type)
                                             : valueParameter(builder, type, use);
  }
  if (!crossing) return std::nullopt;
  crossing->sort = Sort::Object;
  crossing->isAsImplied = crossing->as == CppShape::Base::Object;
  if (use.is(TypeUse::Role::Parameter) &&
      crossing->as == CppShape(CppShape::Base::Object).rvalueReference()) {
    crossing->note = "Moves from @value, which stays usable but may be left empty.";
  }
  return crossing;
}

std::optional<Crossing> objectFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (!type.target().is(Type::Kind::Record)) return std::nullopt;
  // A class that mapping made up has no declaration, and so no interface to fall back on.
  if (!builder.names.has(*type.target().record)) return std::nullopt;
  std::optional<Crossing> crossing = objectCrossing(builder, type, use);
  if (crossing) crossing->java = builder.javaOf(*type.target().record);
  return crossing;
}

}  // namespace cxxtract
