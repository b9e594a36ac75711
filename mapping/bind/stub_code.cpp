#include "mapping/bind/stub_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "mapping/forms/instantiation_order.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// Gives slots the header's names, unless the stub's code already uses those for something else.
class SlotNames {
 public:
  void avoid(std::string_view code) {
    for (size_t end = 0; end < code.size(); ++end) {
      const size_t start = end;
      while (end < code.size() && (std::isalnum(static_cast<unsigned char>(code[end])) != 0 ||
                                   code[end] == '_' || code[end] < 0)) {
        ++end;
      }
      const bool isMember =
          start > 0 && std::string_view(".:@").find(code[start - 1]) != std::string_view::npos;
      if (end > start && !isMember) taken_.emplace(code.substr(start, end - start));
    }
  }

  std::string give(std::string name) {
    while (!taken_.insert(name).second) name += '_';
    return name;
  }

 private:
  std::set<std::string> taken_;
};

std::string filled(const std::string& expression, const std::string& self,
                   const std::vector<std::string>& arguments) {
  std::string code = expression;
  for (size_t i = arguments.size(); i-- > 0;) {
    code = replaced(code, fmt::format("@{}", i), arguments[i]);
  }
  code = replaced(code, "@all", fmt::to_string(fmt::join(arguments, ", ")));
  return replaced(code, "@self", self);
}

void describeStub(Piece& stub, const Form& form) {
  const Operation& operation = *form.operation;
  stub.includes.insert(operation.includes.begin(), operation.includes.end());
  stub.needs = operation.needs;
  const auto add = [&](const Crossing& crossing) {
    stub.includes.insert(crossing.includes.begin(), crossing.includes.end());
    stub.needs.insert(stub.needs.end(), crossing.needs.begin(), crossing.needs.end());
  };
  add(form.result);
  for (const Argument& argument : form.arguments) add(argument.crossing);
  stub.comment = operation.label;
  if (operation.declaration != nullptr) {
    stub.comment = operation.declaration->signature;
    stub.position = operation.declaration->position;
  }
}

/// Moves the statements to a function of their own, and gives those that have C++ call it.
std::string runUnderHandler(PlanBuilder& builder, const Form& form,
                            const std::vector<std::string>& slots, const std::string& statements,
                            std::string& function) {
  std::string body;
  std::string packed;
  for (size_t i = 0; i < slots.size(); ++i) {
    const size_t space = slots[i].find(' ');
    body += fmt::format("{} = ({})cxxtract_slots[{}];\n", slots[i], slots[i].substr(0, space), i);
    packed += fmt::format("(cxxtract_slot){}, ", slots[i].substr(space + 1));
  }
  body += statements;
  function = fmt::format("cxxtract_body_{}{:x}", shortHash(body), body.size());
  Piece piece{.kind = Piece::Kind::Declaration,
              .name = function,
              .language = Language::C,
              .code = fmt::format(
                  "static cxxtract_slot {}(const cxxtract_slot* cxxtract_slots) {{\n  {}\n}}",
                  function, replaced(body, "\n", "\n  ")),
              .includes = {"cxxtract/call.h"}};
  describeStub(piece, form);
  builder.stubs.offer(std::move(piece));
  return fmt::format(
      "cxxtract_slot cxxtract_slots[] = {{{}0}};\nreturn cxxtract_catching({}, cxxtract_slots);",
      packed, function);
}

}  // namespace

bool hasResultSlot(const Form& form) {
  return form.result.code.find("@result") != std::string::npos;
}

std::string offerStub(PlanBuilder& builder, const Form& form, const std::string& expression,
                      Catching catching) {
  const Operation& operation = *form.operation;
  const std::string receiver =
      operation.receiver == nullptr ? "" : addressCrossing(builder, *operation.receiver, {}).code;
  SlotNames names;
  for (const std::string& code : {expression, receiver, form.result.code}) names.avoid(code);
  for (const Argument& argument : form.arguments) names.avoid(argument.crossing.code);

  std::vector<std::string> slots;
  const auto addSlot = [&](const std::string& wish, bool isAddress) {
    const std::string name = names.give(wish);
    const char* integer = builder.inputs.isC() ? "cxxtract_slot" : "cxxtract::slot";
    slots.push_back(fmt::format("{} {}", isAddress ? "void*" : integer, name));
    return name;
  };
  const std::string self =
      receiver.empty() ? "" : replaced(receiver, "@value", addSlot("self", true));

  // A macro's expansion may use any name at all.
  const bool isMacro =
      operation.function != nullptr && operation.function->kind == Function::Kind::Macro;
  std::vector<std::string> arguments;
  for (const Argument& argument : form.arguments) {
    const Parameter* parameter = form.parameterOf(argument);
    const bool isNamed = parameter != nullptr && !parameter->name.empty();
    const std::string slot = addSlot(isNamed ? parameter->name + (isMacro ? "_argument" : "")
                                             : fmt::format("argument{}", argument.index + 1),
                                     argument.crossing.isAddress);
    arguments.push_back(replaced(argument.crossing.code, "@value", slot));
    if (argument.givesEnd) {
      arguments.push_back(
          fmt::format("CXXTRACT_TEXT_END({}, {})", parameter->type->spelling, slot));
    }
  }

  const std::string call = filled(expression, self, arguments);
  std::string result = form.result.code;
  if (hasResultSlot(form)) {
    result = replaced(result, "@result", addSlot(isMacro ? "result_memory" : "result", true));
  }
  std::string statements = result.empty()
                               ? fmt::format("{};\nreturn 0;", call)
                               : fmt::format("return {};", replaced(result, "@value", call));
  std::string body;
  if (catching == Catching::InC)
    statements = runUnderHandler(builder, form, slots, statements, body);
  Piece stub =
      makeStub(operation.label.empty() ? operation.declaration->qualifiedName : operation.label,
               slots, statements, builder.inputs.language());
  describeStub(stub, form);
  if (operation.receiver != nullptr) needArgumentsFirst(builder, *operation.receiver, stub.needs);
  needArgumentsFirst(builder, *operation.result, stub.needs);
  for (const Parameter& parameter : operation.parameters) {
    needArgumentsFirst(builder, *parameter.type, stub.needs);
  }
  if (!body.empty()) stub.needs.push_back(body);
  return builder.stubs.offer(std::move(stub));
}

}  // namespace cxxtract
