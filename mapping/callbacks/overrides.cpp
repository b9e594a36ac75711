#include "mapping/callbacks/overrides.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/bind/route.h"

namespace cxxtract {

const Overridable& Overrides::of(const Record& home, const Function& function) {
  const auto [entry, isNew] = known_.try_emplace({&home, &function});
  Overridable& method = entry->second;
  if (!isNew) return method;
  method.call = inner_->directCall(home, function);
  method.failure = builder_->inputs.rules.skipOf(function);
  if (method.failure) return method;
  addForms(method);
  if (method.forms.empty()) {
    method.failure = {SkipReason::UnsupportedType,
                      "One of its types has no form in a call from C++ to Java. Derive a "
                      "class in C++ that forwards it to a virtual method with other types."};
  } else {
    judge(method);
  }
  if (method.forms.empty() && function.origin == Origin::Own) {
    ReportEntry& part = builder_->report.partOf(function, ReportKind::Subclass,
                                                function.signature + " [overriding]");
    part.isImplicit = true;
    part.skip = method.failure;
  }
  return method;
}

void Overrides::addForms(Overridable& method) {
  for (const FormStyle style :
       {FormStyle{}, FormStyle{.isAlternate = true}, FormStyle{.asBytes = true},
        FormStyle{.asBytes = true, .isAlternate = true}}) {
    auto made = makeForm(*builder_, method.call, method.call->parameters.size(), style);
    const Form* form = std::get_if<Form>(&made);
    if (form == nullptr || (style.asBytes && !form->hasNarrowText())) continue;
    const bool isRepeat = std::ranges::any_of(method.forms, [&](const OverrideForm& known) {
      return known.form.style.asBytes == style.asBytes && known.form.erasure() == form->erasure();
    });
    std::optional<UpcallForm> upcall =
        isRepeat ? std::nullopt : upcallOf(*builder_, *method.call, form);
    if (upcall && (method.forms.empty() || upcall->thunk == method.forms[0].upcall.thunk)) {
      method.forms.push_back({*form, std::move(*upcall)});
    }
  }
}

std::optional<Skip> Overrides::verdictOn(const std::vector<std::string>& pieces,
                                         Overridable& method) {
  if (auto failure = builder_->stubs.failureOf(pieces)) return failure;
  for (const std::string& piece : pieces) {
    if (builder_->stubs.factsOf(piece) != nullptr) continue;
    builder_->stubs.use(piece);
    method.isPending = true;
  }
  return std::nullopt;
}

void Overrides::judge(Overridable& method) {
  const Function& function = *method.call->function;
  const UpcallForm& upcall = method.forms[0].upcall;
  Piece probe = makeStub("probe", {}, fmt::format("return cxxtract::out(&{});", upcall.thunk));
  probe.needs = {upcall.thunk};
  method.failure = verdictOn({builder_->stubs.offer(std::move(probe))}, method);
  if (!method.failure) method.failure = builder_->stubs.failureOf(upcall.dependencies);
  if (method.failure) {
    method.forms.clear();
  } else if (!function.isPure) {
    method.failure = verdictOn({piecesOf(*builder_, method.forms[0].form).back()}, method);
    // Where the library hides its implementation, an override is all that a subclass can have.
    const bool isHidden =
        method.failure && method.failure->reason == SkipReason::MissingSymbol && !function.hasBody;
    if (method.failure && !isHidden) method.forms.clear();
  }
}

}  // namespace cxxtract
