#include "mapping/operations/files.h"

#include <utility>

#include "mapping/operations/made_up.h"

namespace cxxtract {
namespace {

const Record* fileOf(const Api& api) {
  const Record* file = nullptr;
  const auto look = [&](const Declaration& user, const Type& type) {
    const Type& target = type.target();
    if (user.origin == Origin::Own && target.is(Type::Kind::Record) &&
        target.record->name == "FILE" && target.record->origin != Origin::Own) {
      file = target.record;
    }
  };
  for (const Function& function : api.functions) {
    look(function, *function.result);
    for (const Parameter& parameter : function.parameters) look(function, *parameter.type);
  }
  for (const Field& field : api.fields) look(field, *field.type);
  for (const Variable& variable : api.variables) look(variable, *variable.type);
  return file;
}

}  // namespace

void addFileMembers(PlanBuilder& builder, MemberScopes& scopes) {
  const Record* file = fileOf(builder.inputs.api);
  if (file == nullptr || builder.inputs.imports.find(*file) != nullptr) return;
  DerivedTypes& types = builder.types;
  const auto add = [&](Operation call, const std::string& comment) {
    Function function;
    function.name = function.qualifiedName = function.signature = call.name;
    function.comment = "/// " + comment;
    function.origin = Origin::Foreign;
    function.parameters = call.parameters;
    function.result = call.result;
    function.hasCLinkage = function.hasBody = true;
    call.includes = {"stdio.h"};
    addMadeUp(scopes.of(*file), std::move(call), std::move(function));
  };
  const Type* character = types.stringType()->record->templateArguments.front().type;
  const auto text = [&](const char* name) {
    return Parameter{.name = name,
                     .type = types.pointerTo(types.constOf(character)),
                     .nullability = Nullability::NonNull};
  };
  const Type* pointer = types.pointerTo(file->type);
  const Type* self = types.referenceTo(file->type);
  add({.name = "fopen",
       .parameters = {text("path"), text("mode")},
       .result = pointer,
       .expression = "fopen(@all)"},
      "Opens a file, or gives null and sets errno. The caller has to close it with fclose.");
  add({.name = "tmpfile", .result = pointer, .expression = "tmpfile()"},
      "Opens a new file that is removed when it is closed, or gives null and sets errno.");
  for (const char* name : {"stdin", "stdout", "stderr"}) {
    add({.name = name, .result = pointer, .expression = name},
        "The C library's standard stream, whose buffer is not Java's.");
  }
  add({.name = "fputs",
       .receiver = self,
       .parameters = {text("text")},
       .result = types.intType(),
       .expression = "fputs(@0, &(@self))"},
      "Writes text. The result is negative on failure.");
  add({.name = "fread",
       .receiver = self,
       .parameters = {{.name = "buffer",
                       .type = types.pointerTo(character),
                       .nullability = Nullability::NonNull},
                      {.name = "count", .type = types.longType()}},
       .result = types.longType(),
       .expression = "fread(@0, 1, @1, &(@self))"},
      "Reads up to count bytes, and gives their number.");
  add({.name = "rewind",
       .receiver = self,
       .result = types.voidType(),
       .expression = "rewind(&(@self))"},
      "Goes back to the start.");
  add({.name = "fflush",
       .receiver = self,
       .result = types.intType(),
       .expression = "fflush(&(@self))"},
      "Writes what is buffered. The result is 0 on success.");
  add({.name = "fclose",
       .receiver = self,
       .result = types.intType(),
       .expression = "fclose(&(@self))",
       .annotations = {at::Destroyed{}}},
      "Closes the file, which throws from then on. The result is 0 on success.");
}

}  // namespace cxxtract
