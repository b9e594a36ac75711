#include "mapping/lifetimes/in_place.h"

#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;

/// As in `create_for_data(pixels, width, height)`.
bool wrapsBuffer(const std::string& name) {
  return hasWord(name, {"for", "wrap"}) && hasWord(name, {"buffer", "data"}) &&
         hasWord(name, {"create", "new", "wrap"});
}

/// The last of `open_memory(data, size, &used)`.
bool isPositionVariable(const std::string& name, const Type& pointee) {
  return hasWord(name, {"open"}) && pointee.is(Type::Kind::Integer) &&
         pointee.size == sizeof(size_t);
}

bool worksAtOnce(const std::string& name) {
  return hasWord(name, {"add", "append", "copy", "get", "put", "save", "send", "to"}) ||
         (hasWord(name, {"decode", "parse", "read", "write"}) && !hasWord(name, {"open"}));
}

}  // namespace

bool saysNoCopy(const Function& function) {
  return lowerCase(replaced(function.name, "_", "")).find("nocopy") != std::string::npos;
}

bool isUsedInPlace(const Call& call, const Record& holder, const Operand& operand) {
  const Function* function = call.operation.function;
  if (function == nullptr || operand.is(Sort::Object) || call.intent == Intent::Drops) return false;
  const std::string& name = function->name;
  const Reach::Holdings& held = call.builder.inputs.reach.holdingsOf(holder);
  if (!held.isOpaque() && !(held.hasPointers() && hasWord(name, {"raw"}))) return false;
  if (saysNoCopy(*function)) return true;
  if (!operand.isPointer() || worksAtOnce(name)) return false;

  const bool isWritable = operand.is(Sort::Buffer) && operand.isMutableAddress();
  if (isWritable && wrapsBuffer(name)) return true;
  if (!call.isCounted(operand) && !(isWritable && isPositionVariable(name, *operand.type->inner))) {
    return false;
  }
  if (hasWord(name, {"buf", "buffer"}) && hasWord(name, {"open", "source"})) return true;
  if (!hasWord(name, {"inplace", "map", "mem", "memory", "mmap", "raw"})) return false;
  // Kept text is only a copy, but an array is synchronised and a segment must stay open.
  return operand.is(Sort::Text) ||
         (operand.is(Sort::Buffer) &&
          hasWord(name, {"create", "inplace", "map", "mmap", "new", "open", "raw", "source"}));
}

}  // namespace cxxtract
