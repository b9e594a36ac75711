#include "mapping/bind/method_docs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/forms/array_forms.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `size_t` says more than `unsigned long`.
std::string asWritten(const Type& type, const std::string& typedefName) {
  return typedefName.empty() || type.isIndirect() ? type.display : typedefName;
}

void documentResult(const Form& form, JavaMethod& method) {
  const Operation& operation = *form.operation;
  const Type& type = *operation.result;
  const Function* function = operation.function;
  const bool isDeclared = function != nullptr && function->result == &type;
  method.doc.cppResult = asWritten(type, isDeclared ? function->resultTypedefName : "");
}

void documentForm(const Form& form, std::vector<std::string>& notes) {
  std::vector<std::string> defaults;
  const std::vector<Parameter>& parameters = form.operation->parameters;
  for (size_t i = form.parameterCount; i < parameters.size(); ++i) {
    const std::string& name = parameters[i].name;
    defaults.push_back((name.empty() ? "" : name + " = ") + parameters[i].defaultArgument);
  }
  if (!defaults.empty()) notes.push_back(fmt::format("Passes `{}`.", fmt::join(defaults, "`, `")));
  if (form.style.asBytes) notes.emplace_back("Text is bytes here, in any encoding.");
  if (needsByteVectorTwin(form) && form.style.givesBytes)
    notes.emplace_back("A vector of bytes comes back as a copy, in an array.");
}

}  // namespace

void documentMethod(const Form& form, JavaMethod& method) {
  for (size_t i = 0; i < form.arguments.size(); ++i) {
    const Parameter* parameter = form.parameterOf(form.arguments[i]);
    JavaParameter& java = method.parameters[i];
    java.cppType =
        parameter == nullptr ? "..." : asWritten(*parameter->type, parameter->typedefName);
  }
  documentForm(form, method.doc.notes);
  documentResult(form, method);
}

void keepNullability(Annotations& annotations) {
  std::erase_if(annotations, [](const Annotation& annotation) {
    return !annotation.is<at::NonNull>() && !annotation.is<at::Nullable>();
  });
}

}  // namespace cxxtract
