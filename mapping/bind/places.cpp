#include "mapping/bind/places.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cxxtract {
namespace {

/// A class that an object holds by value: itself, a base or a field, at any depth.
struct Held {
  const Record* record = nullptr;
  std::uint64_t offset = 0;
};

/// What may not have been constructed is left out, and so are the insides of standard classes.
std::vector<Held> heldBy(const Record& whole) {
  constexpr size_t kMost = 256;
  std::vector<Held> held{{&whole}};
  for (size_t next = 0; next < held.size() && held.size() < kMost; ++next) {
    const auto [record, offset] = held[next];
    if (record->isUnion || record->origin != Origin::Own) continue;
    for (const Base& base : record->bases) {
      if (!base.isVirtual) held.push_back({base.record, offset + base.offset});
    }
    for (size_t i = 0; i < record->storedOffsets.size(); ++i) {
      const Type& field = *record->storedTypes[i];
      if (field.is(Type::Kind::Record)) {
        held.push_back({field.record, offset + record->storedOffsets[i]});
      }
    }
  }
  return held;
}

bool isStep(const Function& function) {
  const std::string& symbol = function.operatorSymbol;
  return symbol == "++" || symbol == "->" || (symbol == "*" && function.parameters.empty());
}

bool declaresStep(const Record& record, std::string_view symbol) {
  return std::ranges::any_of(record.functions,
                             [&](const Function* member) {
                               return member->operatorSymbol == symbol && isStep(*member);
                             }) ||
         std::ranges::any_of(record.bases,
                             [&](const Base& base) { return declaresStep(*base.record, symbol); });
}

bool isIterator(const Record& record) {
  return record.origin == Origin::Standard
             ? record.name.ends_with("_iterator") || record.name == "__wrap_iter"
             : declaresStep(record, "*") && declaresStep(record, "++");
}

/// An element with no destructor leaves its last value behind, which is not worth a slower call.
bool mayDestroy(const Record& container, const Record& target) {
  if (container.templateName != "std::vector" && container.templateName != "std::optional") {
    return false;
  }
  const Type& element = *container.templateArguments.at(0).type;
  return element.is(Type::Kind::Record) && !element.record->hasTrivialDestructor &&
         std::ranges::count(heldBy(*element.record), &target, &Held::record) > 0;
}

std::string fieldAt(const Held& field) {
  return fmt::format("cxxtract::field_at<{}>(self, {})", field.record->type->spelling,
                     field.offset);
}

/// The expressions that ask the receiver's containers about a result.
std::vector<std::string> questionsAbout(const Type& result, const Record& receiver) {
  const Record& target = *result.target().record;
  std::vector<std::string> questions;
  if (!result.isIndirect() && !isIterator(target)) return questions;
  for (const Held& held : heldBy(receiver)) {
    const Record& record = *held.record;
    if (result.isIndirect()) {
      if (mayDestroy(record, target)) {
        questions.push_back(fmt::format("cxxtract::place_of_address({}, result)", fieldAt(held)));
      }
    } else if (record.origin == Origin::Standard
                   ? target.origin == Origin::Standard
                   : &record == &receiver && (record.rangeElement || record.constRangeElement)) {
      questions.push_back(
          fmt::format("cxxtract::place_of_iterator({}, cxxtract::ref<{}>(result), 0)",
                      fieldAt(held), target.type->spelling));
    }
  }
  return questions;
}

/// The receiver must last for as long as it may be asked.
bool holdsReceiver(const JavaMethod& method) {
  const auto* lends = findAnnotation<at::Lends>(method.annotations);
  const auto* kept = findAnnotation<at::Kept>(method.annotations);
  return (lends != nullptr && (lends->to.empty() || lends->to.contains(kResult))) ||
         (kept != nullptr && kept->by.contains(kResult));
}

void addWithin(PlanBuilder& builder, const Form& form, JavaMethod& method) {
  const Operation& operation = *form.operation;
  const Type& result = *operation.result;
  const Sort sort = form.result.sort;
  const bool isView = result.isIndirect() && !hasAnnotation<at::Owned>(method.annotations) &&
                      (sort == Sort::Reference || sort == Sort::Carried);
  if (!result.target().is(Type::Kind::Record) || (sort != Sort::Object && !isView) ||
      !holdsReceiver(method)) {
    return;
  }
  const Record& receiver = *operation.receiver->inner->record;
  const std::vector<std::string> questions = questionsAbout(result, receiver);
  if (questions.empty()) return;
  Piece stub = makeStub(receiver.qualifiedName + "::place", {"void* self", "void* result"},
                        fmt::format("return {};", fmt::join(questions, " | ")));
  stub.comment = fmt::format("Where a result stands in a {}", receiver.qualifiedName);
  stub.position = receiver.position;
  stub.includes.insert("cxxtract/places.h");
  const std::string name = builder.stubs.offer(std::move(stub));
  if (builder.stubs.failureOf(name)) return;
  builder.stubs.use(name);
  method.annotations.emplace_back(at::Within{name});
}

bool hasNumber(const Type& type) {
  const auto isNumber = [](const Type* held) {
    return held->is(Type::Kind::Integer) && held->size > 1;
  };
  const Type& target = type.target();
  return isNumber(&target) ||
         (target.is(Type::Kind::Record) && target.record->origin == Origin::Own &&
          std::ranges::any_of(target.record->storedTypes, isNumber));
}

/// With no number in sight that could count them, only a null can tell where pointers end.
bool endsAtNull(const Form& form) {
  const Operation& operation = *form.operation;
  const Type& result = *operation.result;
  return form.result.sort == Sort::Reference && result.is(Type::Kind::Pointer) &&
         result.inner->is(Type::Kind::Pointer) &&
         (operation.receiver == nullptr || !hasNumber(*operation.receiver)) &&
         std::ranges::none_of(operation.parameters, [](const Parameter& parameter) {
           return hasNumber(*parameter.type);
         });
}

}  // namespace

void addPlaceChecks(PlanBuilder& builder, const Form& form, JavaMethod& method) {
  const Operation& operation = *form.operation;
  if (operation.declaration == nullptr) return;
  if (endsAtNull(form) && !hasAnnotation<at::Length>(method.annotations)) {
    method.annotations.emplace_back(at::Length{.isTerminated = true});
    method.doc.notes.emplace_back(
        "The result ends at its first null. Cpp.array gives it another length.");
  }
  if (operation.function == nullptr || operation.receiver == nullptr || builder.inputs.isC() ||
      !operation.receiver->inner->is(Type::Kind::Record)) {
    return;
  }
  if (isStep(*operation.function) && isIterator(*operation.receiver->inner->record)) {
    method.annotations.emplace_back(at::Dereferences{});
  }
  addWithin(builder, form, method);
}

}  // namespace cxxtract
