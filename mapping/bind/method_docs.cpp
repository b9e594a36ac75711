#include "mapping/bind/method_docs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `size_t` says more than `unsigned long`.
std::string asWritten(const Type& type, const std::string& typedefName) {
  return typedefName.empty() || type.isIndirect() ? type.display : typedefName;
}

bool isPlainObject(const Crossing& crossing, const Type& type) {
  return crossing.sort == Crossing::Sort::Object && type.target().is(Type::Kind::Record) &&
         !type.target().record->smartPointer;
}

bool isSizedText(const Crossing& crossing) {
  return crossing.as == "string" || crossing.as == "string16" || crossing.as == "string32";
}

void markNullability(std::vector<JavaCode>& annotations, const Crossing& crossing, const Type& type,
                     Nullability stated) {
  if (std::ranges::count(annotations, annotation("NonNull")) > 0) return;
  if (type.is(Type::Kind::Pointer)) {
    if (stated == Nullability::Unknown) return;
    annotations.push_back(annotation(stated == Nullability::Nullable ? "Nullable" : "NonNull"));
  } else if (isPlainObject(crossing, type) ||
             (crossing.sort == Crossing::Sort::Reference && type.target().isNumber())) {
    annotations.push_back(annotation("NonNull"));
  }
}

Nullability nullabilityOf(const Parameter& parameter) {
  const std::string& preset = parameter.defaultArgument;
  const bool isNullByDefault = preset == "nullptr" || preset == "NULL" || preset == "0";
  return isNullByDefault && parameter.nullability == Nullability::Unknown ? Nullability::Nullable
                                                                          : parameter.nullability;
}

void documentResult(const Form& form, JavaMethod& method) {
  const Operation& operation = *form.operation;
  const Type& type = *operation.result;
  const Function* function = operation.function;
  const bool isDeclared = function != nullptr && function->result == &type;
  method.doc.cppResult = asWritten(type, isDeclared ? function->resultTypedefName : "");
  markNullability(method.annotations, form.result, type,
                  isDeclared ? function->resultNullability : Nullability::Unknown);
  if (operation.kind != Operation::Kind::Read && !type.isIndirect() &&
      isPlainObject(form.result, type) && !type.record->hasTrivialDestructor) {
    method.doc.notes.emplace_back("Java owns the result: close it, or leave it to the collector.");
  }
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
}

}  // namespace

void documentMethod(const Form& form, JavaMethod& method) {
  for (size_t i = 0; i < form.arguments.size(); ++i) {
    const Parameter* parameter = form.parameterOf(form.arguments[i]);
    JavaParameter& java = method.parameters[i];
    java.cppType =
        parameter == nullptr ? "..." : asWritten(*parameter->type, parameter->typedefName);
    if (parameter == nullptr) continue;
    const Crossing& crossing = form.arguments[i].crossing;
    // Sized text may come out as null, but never go in so.
    if (isSizedText(crossing) && !parameter->type->is(Type::Kind::Pointer)) {
      java.annotations.push_back(annotation("NonNull"));
    }
    markNullability(java.annotations, crossing, *parameter->type, nullabilityOf(*parameter));
  }
  documentForm(form, method.doc.notes);
  documentResult(form, method);
}

void keepNullability(std::vector<JavaCode>& annotations) {
  std::erase_if(annotations, [](const JavaCode& code) {
    return code != annotation("NonNull") && code != annotation("Nullable");
  });
}

}  // namespace cxxtract
