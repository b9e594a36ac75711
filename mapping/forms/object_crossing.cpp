// Classes by value, pointer and reference, as their interfaces.

#include <fmt/format.h>

#include "mapping/families/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

std::optional<Crossing> valueResult(Context& context, const Type& type) {
  const Record& record = *type.record;
  const std::string spelling = context.types.simpleSpelling(*type.unqualified);
  Crossing crossing;
  if (context.isC()) {
    crossing.code = "CXXTRACT_OUT_VALUE(@result, @value)";
  } else if (isPlain(record)) {
    crossing.code = fmt::format("cxxtract::out(::new (@result) {}(@value))", spelling);
  } else if (const auto destroy = destroyStubOf(context, record)) {
    crossing.code = fmt::format("cxxtract::out({} {}(@value))", newFor(record), spelling);
    crossing.dependencies = {*destroy};
  } else {
    return std::nullopt;
  }
  crossing.as = "T";
  return crossing;
}

Crossing valueParameter(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.record;
  if (context.isC()) {
    Crossing crossing = addressCrossing(context, type, use);
    crossing.as = "T";
    crossing.isInMemory = true;
    return crossing;
  }
  const bool moves = !record.claimsCopyable || (use.style.isMoving && !isPlain(record));
  Crossing crossing = addressCrossing(context,
                                      moves ? *context.types.rvalueReferenceTo(type.unqualified)
                                            : *context.types.constReferenceTo(&type),
                                      use);
  crossing.as = moves ? "T&&" : "T";
  return crossing;
}

}  // namespace

bool isPlain(const Record& record) {
  return record.isComplete && record.isTriviallyCopyable && record.hasTrivialDestructor &&
         record.claimsCopyable && record.destructorAccess == Access::Public &&
         !record.hasOwnAllocator;
}

std::string newFor(const Record& record) { return record.forbidsNew ? "::new" : "new"; }

std::optional<std::string> destroyStubOf(Context& context, const Record& record) {
  if (context.isC() || !record.isComplete || record.destructorAccess != Access::Public ||
      (record.isAbstract && !record.hasVirtualDestructor)) {
    return std::nullopt;
  }
  Piece stub = makeStub(
      record.qualifiedName + "::delete", {"void* self"},
      fmt::format("{} static_cast<{}>(self);\nreturn 0;", replaced(newFor(record), "new", "delete"),
                  context.types.pointerTo(record.type)->spelling));
  stub.comment = fmt::format("{}::~{}()", record.qualifiedName, record.name);
  stub.position = record.position;
  return context.pieces.offer(std::move(stub));
}

std::optional<Crossing> objectCrossing(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.target().record;
  std::optional<Crossing> crossing;
  if (type.isIndirect()) {
    crossing = addressCrossing(context, type, use);
    crossing->as = describe(type);
    crossing->distance = type.is(Type::Kind::Reference) ? 0 : type.is(Type::Kind::Pointer) ? 1 : 2;
  } else if (!record.isComplete) {
    return std::nullopt;
  } else if (use.is(Use::Role::Memory)) {
    crossing = Crossing{.as = describe(type), .isInMemory = true};
  } else {
    crossing =
        use.is(Use::Role::Result) ? valueResult(context, type) : valueParameter(context, type, use);
  }
  if (!crossing) return std::nullopt;
  crossing->sort = Crossing::Sort::Object;
  crossing->isAsImplied = crossing->as == "T";
  if (use.is(Use::Role::Parameter) && crossing->as == "T&&") {
    crossing->note = "Moves from @value, which stays usable but may be left empty.";
  }
  return crossing;
}

std::optional<Crossing> objectFamily(Context& context, const Type& type, const Use& use) {
  if (!type.target().is(Type::Kind::Record)) return std::nullopt;
  // A class that mapping made up has no declaration, and so no interface to fall back on.
  if (!context.names.has(*type.target().record)) return std::nullopt;
  std::optional<Crossing> crossing = objectCrossing(context, type, use);
  if (crossing) crossing->java = context.javaOf(*type.target().record);
  return crossing;
}

}  // namespace cxxtract
