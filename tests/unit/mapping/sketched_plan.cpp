#include "tests/unit/mapping/sketched_plan.h"

#include <algorithm>
#include <stdexcept>

namespace cxxtract {
namespace {

template <class Range, class Projection>
auto& named(Range& range, const std::string& name, Projection projection) {
  const auto found = std::ranges::find(range, name, projection);
  if (found == range.end()) throw std::logic_error("there is no " + name);
  return *found;
}

std::string signatureOf(const Function& function) {
  std::string types;
  for (const Parameter& parameter : function.parameters) {
    types += (types.empty() ? "" : ", ") + parameter.type->display;
  }
  return function.qualifiedName + '(' + types + (function.isConst ? ") const" : ")");
}

}  // namespace

SketchedPlan::SketchedPlan(const std::string& text) : sketch_(text) {
  Api& api = sketch_.api();
  api.compilation.target = linuxX64Target("");
  for (Type& type : api.types) type.spelling = type.display;
  for (Record& record : api.records) record.signature = "struct " + record.name;
  for (Field& field : api.fields) field.signature = field.qualifiedName;
  for (Function& function : api.functions) {
    function.callee = function.name;
    function.signature = signatureOf(function);
  }
}

Function& SketchedPlan::function(const std::string& signature) {
  return named(sketch_.api().functions, signature, &Function::signature);
}

void SketchedPlan::fail(const std::string& signature, SkipReason reason) {
  const size_t known = facts.failures.size();
  for (const Plan made = plan(); const Piece& piece : made.stubs.pieces) {
    if (piece.comment == signature) facts.failures[piece.name] = {reason, "It fails."};
  }
  if (facts.failures.size() == known) throw std::logic_error(signature + " has no stub");
}

Plan SketchedPlan::plan() const { return makePlan(sketch_.api(), facts, options); }

JavaClass SketchedPlan::javaClass(const std::string& path) const {
  const Plan made = plan();
  return named(made.classes, path, [](const JavaClass& type) { return type.name.path; });
}

std::vector<std::string> SketchedPlan::methodsOf(const std::string& path) const {
  std::vector<std::string> methods;
  for (const JavaClass type = javaClass(path); const JavaMethod& method : type.methods) {
    if (method.result) methods.push_back(wordsFor(method));
  }
  return methods;
}

JavaMethod SketchedPlan::method(const std::string& path, const std::string& words) const {
  const JavaClass type = javaClass(path);
  return named(type.methods, words, wordsFor);
}

ReportEntry SketchedPlan::entry(const std::string& signature) const {
  const Plan made = plan();
  return named(made.report, signature, &ReportEntry::cpp);
}

std::string wordsFor(const JavaMethod& method) {
  return (method.isStatic() ? "static " : "") +
         (method.result ? method.result->display() + ' ' : "") + method.name + '(' +
         displayOf(method.parameterTypes()) + ')';
}

}  // namespace cxxtract
