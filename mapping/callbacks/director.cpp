#include "mapping/callbacks/director.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "mapping/bind/methods.h"
#include "mapping/bind/route.h"
#include "mapping/callbacks/inner_members.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/functions.h"

namespace cxxtract {
namespace {

std::string exceptionSpecificationOf(const Function& function) {
  if (function.isNoexcept) return " noexcept";
  if (function.exceptions.empty()) return "";
  return fmt::format(" throw({})", fmt::join(function.exceptions, ", "));
}

std::string declaratorOf(const PlanBuilder& builder, const Operation& call) {
  static constexpr std::array kQualifiers{"", " &", " &&"};
  const Function& function = *call.function;
  std::vector<std::string> parameters = declaredParameters(builder, call);
  if (function.isVariadic) parameters.emplace_back("...");
  const bool hasResult = function.kind != Function::Kind::Conversion;
  return fmt::format("{}{}({}){}{}{} override",
                     hasResult ? builder.types.simpleSpelling(*function.result) + ' ' : "",
                     function.callee, fmt::join(parameters, ", "), function.isConst ? " const" : "",
                     kQualifiers.at(static_cast<size_t>(function.refQualifier)),
                     exceptionSpecificationOf(function));
}

std::string overrideOf(PlanBuilder& builder, const VirtualSlot& slot, size_t number,
                       std::vector<std::string>& needs) {
  const Operation& call = *slot.java->call;
  if (!slot.isOverridable() && !slot.method.isPure) return "";
  std::string code = fmt::format("  {} {{\n", declaratorOf(builder, call));
  if (slot.isOverridable()) {
    const UpcallForm& upcall = slot.java->forms[0].upcall;
    needs.push_back(upcall.thunk);
    code += fmt::format("    if (cxxtract::overrides(*this, {})) return {};\n", number,
                        thunkCall(builder, call, upcall, "this->cxxtract_target", number));
  }
  if (slot.method.isPure || slot.java->failure) {
    const std::string name = call.function->parent->name + "::" + call.name;
    return code + fmt::format("    cxxtract::unimplemented(\"{}\");\n  }}\n", name);
  }
  return code + fmt::format("    return {};\n  }}\n", fallbackCall(builder, call, needs));
}

std::string offerClass(PlanBuilder& builder, const Record& record,
                       const std::vector<VirtualSlot>& slots) {
  std::vector<std::string> needs;
  std::string code = fmt::format(
      "struct @name final : cxxtract::JavaLink, {0} {{\n"
      "  template <class... A>\n"
      "  explicit @name(A&&... a) : cxxtract::type<{0}>(CXXTRACT_PASS(a)...) {{}}\n",
      builder.types.simpleSpelling(*record.type));
  for (size_t i = 0; i < slots.size(); ++i) code += overrideOf(builder, slots[i], i, needs);
  std::string stem = identifierFrom(record.name);
  std::erase_if(stem, [](char letter) { return letter < 0; });
  return offerDeclaration(builder, "subclass_" + stem, code + "};", needs, {"cxxtract/subclass.h"});
}

class DirectorMaker {
 public:
  DirectorMaker(PlanBuilder& builder, const Record& record, const std::string& piece,
                JavaClassName subclass, JavaClassName name)
      : builder_(&builder),
        record_(&record),
        piece_(piece),
        director_(&builder.types.addRecord(piece)),
        subclass_(std::move(subclass)),
        owner_{.name = std::move(name), .file = record.position.file} {
    director_->bases = {{.record = &record}};
    director_->isPolymorphic = true;
    director_->hasOwnAllocator = record.hasOwnAllocator;
    director_->forbidsNew = record.forbidsNew;
  }

  std::variant<DirectorClass, Skip> make() {
    Piece stub = makeStub(
        record_->qualifiedName + "::Subclass::delete", {"void* self"},
        fmt::format("{} static_cast<{}*>(self);\nreturn 0;", deleteFor(*director_), piece_));
    stub.needs = {piece_};
    destroy_ = builder_->stubs.offer(std::move(stub));
    DirectorClass made{.constructors = bindConstructors()};
    const std::optional<JavaMethod> attach =
        made.constructors.empty() ? std::nullopt : bindAttach();
    if (!attach) return builder_->stubs.failureOf(piece_).value_or(failure_);
    made.attach = *attach;
    made.annotation = {.library = builder_->inputs.library(),
                       .name = record_->qualifiedName,
                       .size = record_->size,
                       .destroy = destroy_,
                       .file = fileNameOf(record_->position.file),
                       .typeInfo = std::to_string(piece_.size()) + piece_,
                       .bases = {{.type = builder_->names.of(*record_)}}};
    return made;
  }

 private:
  std::optional<JavaMethod> bindAttach() {
    const Type* number = builder_->types.longType();
    Operation attach{
        .label = record_->qualifiedName + "::Subclass::attach",
        .receiver = builder_->types.referenceTo(director_->type),
        .parameters = {{.name = "target", .type = number}, {.name = "overrides", .type = number}},
        .result = builder_->types.voidType(),
        .expression = "cxxtract::attach(@self, @all)",
        .needs = {piece_},
        .statesLifetimes = true};
    const auto form = makeForm(*builder_, std::make_shared<const Operation>(std::move(attach)), 2);
    return bindForms(*builder_, {std::get<Form>(form)}, "attach$", owner_);
  }

  [[nodiscard]] Operation constructionOf(const Function& constructor) const {
    Operation operation = callOf(*builder_, constructor);
    operation.kind = Operation::Kind::Construct;
    operation.name = "create";
    operation.reportKind.reset();
    operation.label = record_->qualifiedName + "::Subclass";
    operation.ignoresReceiver = true;
    operation.isImplicitConversion = false;
    operation.result = director_->type;
    operation.resultClass = owner_.name;
    operation.expression = "@all";
    operation.needs = {piece_};
    return operation;
  }

  std::vector<JavaMethod> bindConstructors() {
    MemberScope scope;
    for (const Function* constructor : constructorsFor(*record_)) {
      scope.add(constructionOf(*constructor));
    }
    groupForms(*builder_, scope);
    std::vector<JavaMethod> constructors;
    std::set<std::string> taken;
    for (Group& group : scope.groups) {
      if (group.twinOf || taken.contains(group.form().erasure())) continue;
      for (Form& form : group.forms) form.result.dependencies = {destroy_};
      std::optional<JavaMethod> method = bindForms(*builder_, group.forms, "create", owner_);
      for (const Form& form : group.forms) report(form, method);
      if (!method) continue;
      taken.insert(group.form().erasure());
      constructors.push_back(std::move(*method));
    }
    return constructors;
  }

  void report(const Form& form, const std::optional<JavaMethod>& method) {
    const std::variant<Route, Skip> route = routeOf(*builder_, form);
    const Skip* skip = std::get_if<Skip>(&route);
    if (skip != nullptr) failure_ = *skip;
    const Function& constructor = *form.operation->function;
    if (!record_->isAbstract || constructor.isImplicit || constructor.access != Access::Public)
      return;
    ReportEntry& entry = builder_->report.entryOf(constructor, ReportKind::Constructor);
    if (skip != nullptr || !method) {
      if (entry.java.empty()) entry.skip = failure_;
      return;
    }
    Reporter::bind(entry,
                   fmt::format("{}({})", subclass_.qualified(), displayOf(form.javaParameters())));
    entry.via = Via::Stub;
    entry.symbol = std::get<Route>(route).symbol;
  }

  PlanBuilder* builder_;
  const Record* record_;
  std::string piece_;
  Record* director_;
  JavaClassName subclass_;
  MemberScope owner_;
  std::string destroy_;
  Skip failure_{SkipReason::UnsupportedType,
                "Java can call none of its constructors. Derive a class in C++ that has one with "
                "other types."};
};

}  // namespace

std::vector<const Function*> constructorsFor(const Record& record) {
  std::vector<const Function*> constructors;
  for (const Function* function : record.functions) {
    const bool isCopy =
        function->isImplicit && !function->isInherited && !function->parameters.empty();
    if (function->kind == Function::Kind::Constructor && !isCopy && !function->isTried) {
      constructors.push_back(function);
    }
  }
  return constructors;
}

std::variant<DirectorClass, Skip> makeDirector(PlanBuilder& builder, const Record& record,
                                               const std::vector<VirtualSlot>& slots,
                                               const JavaClassName& subclass,
                                               const JavaClassName& name) {
  return DirectorMaker(builder, record, offerClass(builder, record, slots), subclass, name).make();
}

}  // namespace cxxtract
