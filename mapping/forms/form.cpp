#include "mapping/forms/form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "mapping/forms/array_forms.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/forms/variadic.h"
#include "mapping/inputs/identifiers.h"
#include "model/run/focus.h"

namespace cxxtract {
namespace {

// A Java method has 255 slots, of which a long takes two; the binder needs a few more.
constexpr size_t kMostParameters = 120;

Skip noJavaFormFor(const Type& type) {
  if (type.is(Type::Kind::VaList)) {
    return {SkipReason::UnsupportedType,
            "Java cannot make a va_list. Call the function of the same family that takes `...`."};
  }
  if (type.is(Type::Kind::Record) && !type.record->isComplete) {
    if (const auto& cause = type.record->skip) {
      return {SkipReason::IncompleteType,
              fmt::format("It passes {} by value. {}", type.display, cause->detail)};
    }
    return {SkipReason::IncompleteType,
            fmt::format("{} is passed by value but not defined. Add the header that defines it.",
                        type.display)};
  }
  return {SkipReason::UnsupportedType,
          fmt::format("{} has no Java form here. Bind an inline wrapper that takes other types.",
                      type.display)};
}

/// Whether the stub makes temporaries that a pointer result could lead into.
bool makesTemporaries(const Form& form) {
  const auto& parameters = form.operation->parameters;
  return std::ranges::any_of(parameters, [&](const Parameter& parameter) {
    const Type& type = *parameter.type;
    const bool isOmitted = &parameter >= parameters.data() + form.parameterCount;
    return isStandardString(type.target()) ||
           (isOmitted && type.target().is(Type::Kind::Record) && !type.is(Type::Kind::Pointer));
  });
}

/// A reference result may be to a default argument, which dies with the call: Java gets a copy.
const Type& resultTypeOf(const Form& form) {
  const Operation& operation = *form.operation;
  const Type& result = *operation.result;
  for (size_t i = form.parameterCount; i < operation.parameters.size(); ++i) {
    const Type& omitted = *operation.parameters[i].type;
    if (result.isReference() && result.inner->isConst && result.inner->is(Type::Kind::Record) &&
        omitted.isReference() && omitted.inner->record == result.inner->record &&
        result.inner->record->claimsCopyable && !result.inner->record->isAbstract) {
      return *result.inner->unqualified;
    }
  }
  return result;
}

std::optional<Crossing> resultOf(PlanBuilder& builder, const Form& form) {
  const Operation& operation = *form.operation;
  TypeUse use{
      .role = TypeUse::Role::Result,
      .style = {.asBytes = form.style.asBytes, .givesBytes = form.style.givesBytes},
      .isCounted = form.declared.resultLength.value.isKnown() || operation.arrayField != nullptr,
      .outlivesTemporaries = makesTemporaries(form),
      .declaration = operation.declaration};
  if (operation.function != nullptr) use.typedefName = operation.function->resultTypedefName;
  if (operation.resultClass) {
    std::optional<Crossing> object = objectCrossing(builder, *operation.result, use);
    if (object) object->java = *operation.resultClass;
    return object;
  }
  if (operation.kind == Operation::Kind::Construct ||
      (operation.kind == Operation::Kind::Allocate && operation.parameters.empty())) {
    return objectFamily(builder, *operation.result, use);
  }
  if (operation.readsText) return textInArray(*operation.result, use);
  if (operation.kind == Operation::Kind::Read) {
    use.name = operation.stored.name;
    use.typedefName = operation.stored.typedefName;
    use.callbackParameterNames = operation.stored.callbackParameterNames;
    // A stub copies a string's text in one call, where a view of it would take more.
    const bool isString =
        operation.result->is(Type::Kind::Record) && textCharacterOf(*operation.result) != nullptr;
    if (operation.place && !isString) {
      TypeUse inPlace = use;
      inPlace.role = TypeUse::Role::Memory;
      auto stored = crossingOf(builder, *operation.result, inPlace);
      if (stored && stored->isInMemory) return stored;
    }
    // Java gets a view of an object that is stored somewhere, and not a copy.
    if (operation.result->is(Type::Kind::Record) && operation.stored.type != nullptr && !isString) {
      return crossingOf(builder, *builder.types.referenceTo(operation.result), use);
    }
  }
  std::optional<Crossing> result = crossingOf(builder, resultTypeOf(form), use);
  if (result) result->isInMemory = false;
  return result;
}

/// The 3 of `float v[3]`, the 16 of `float m[4][4]`, and the 4 of `float (*rows)[4]`.
std::optional<std::uint64_t> declaredNumbersOf(const Parameter& parameter) {
  if (!parameter.type->is(Type::Kind::Pointer)) return std::nullopt;
  std::optional<std::uint64_t> count = parameter.declaredLength;
  const Type* element = parameter.type->inner;
  for (; element->is(Type::Kind::Array); element = element->inner) {
    count = count.value_or(1) * element->length.value_or(1);
  }
  return scalarOf(*element) ? count : std::nullopt;
}

std::optional<Argument> argumentFor(PlanBuilder& builder, const Form& form, size_t index) {
  const Operation& operation = *form.operation;
  const Parameter& parameter = operation.parameters[index];
  const bool opensRange = form.declared.endsRange(index + 1) && index + 1 < form.parameterCount;
  const bool isText = textCharacterOf(*parameter.type) != nullptr;
  TypeUse use{
      .style = form.style,
      .isCounted = form.declared.isCounted(index) || parameter.declaredLength.value_or(0) > 1,
      .outlivesTemporaries = form.declared.outlivesCall(index),
      .declaration = operation.declaration,
      .function = operation.function,
      .name = parameter.name,
      .typedefName = parameter.typedefName,
      .callbackParameterNames = parameter.callbackParameterNames};
  // Copies of two Java arrays would not be the ends of one range.
  if (opensRange || form.declared.endsRange(index)) use.style.isAlternate = true;
  const ArrayChoice arrays =
      form.style.takesArrays ? arrayChoiceFor(builder, form, index) : ArrayChoice::None;
  use.style.takesArrays = arrays != ArrayChoice::None;
  std::optional<Crossing> crossing = parameter.type->is(Type::Kind::Array)
                                         ? textInArray(*parameter.type, use)
                                         : crossingOf(builder, *parameter.type, use);
  if (!crossing) return std::nullopt;
  if (operation.takesObject) {
    crossing->asType = std::exchange(crossing->java, javaLang("Object"));
  } else if (arrays == ArrayChoice::AnyType) {
    crossing->java = javaLang("Object");
    crossing->note =
        "@value is an array of numbers, such as a `byte[]` or a `float[]`, a `java.nio.Buffer` or "
        "a `MemorySegment`. Its length is counted in bytes.";
  } else if (opensRange && isText) {
    const Crossing sized = textCrossing(*parameter.type->inner, use);
    crossing->as = sized.as;
    crossing->includes = sized.includes;
    crossing->isAsImplied = crossing->isDirect = false;
    ++crossing->distance;
  } else if (const auto length = declaredNumbersOf(parameter);
             length && !isText && crossing->java.isArray() && crossing->as.isPointer()) {
    crossing->as.suffixes.back() = {CppShape::Suffix::Kind::Array, length};
  }
  return Argument{std::move(*crossing), index, opensRange && isText};
}

/// Two twins share a name. If null would do for all their text, it goes on choosing the one that
/// takes bytes, because the other takes `Object`.
void leaveNullToTextTwin(Form& twin) {
  std::vector<Crossing*> texts;
  for (Argument& argument : twin.arguments) {
    if (!argument.crossing.hasNarrowText || argument.crossing.java != javaLang("String")) continue;
    if (!argument.crossing.as.isPointer()) return;
    texts.push_back(&argument.crossing);
  }
  for (Crossing* text : texts) {
    text->java = javaLang("Object");
    text->isAsImplied = false;
    text->note = "@value is a `String`.";
  }
}

bool takesStringClass(const Operation& operation) {
  return std::ranges::any_of(operation.parameters, [](const Parameter& parameter) {
    const Type& target = parameter.type->target();
    return target.is(Type::Kind::Record) && isStringClass(*target.record);
  });
}

/// Whoever passes arrays has no use for the overload with segments, so that one is not repeated.
void addArrayForms(PlanBuilder& builder, size_t first, std::vector<Form>& forms) {
  for (size_t i = first, count = forms.size(); i < count; ++i) {
    FormStyle style = forms[i].style;
    if (style.isAlternate) continue;
    style.takesArrays = true;
    Form variant = restyled(builder, forms[i], style);
    if (variant.erasure() != forms[i].erasure()) forms.push_back(std::move(variant));
  }
}

void addVariants(PlanBuilder& builder, const Form& plain, std::vector<Form>& forms) {
  const size_t first = forms.size();
  forms.push_back(plain);
  const Operation& operation = *plain.operation;
  const auto takes = [&](Sort sort) {
    return std::ranges::any_of(plain.arguments,
                               [&](const Argument& taken) { return taken.crossing.sort == sort; });
  };
  const bool hasAlternate =
      takes(Sort::Buffer) || takes(Sort::Reference) || takes(Sort::Callback) ||
      std::ranges::any_of(plain.arguments, &Crossing::hasAlternate, &Argument::crossing);
  // A copy constructor that took what converts would only repeat the other constructors.
  const bool isCopy = operation.kind == Operation::Kind::Construct && plain.parameterCount == 1 &&
                      operation.parameters[0].type->target().record == operation.result->record;
  const bool hasConvenient =
      takes(Sort::Object) && operation.naming != Operation::Naming::Fixed && !isCopy;
  for (const FormStyle style :
       {FormStyle{.isAlternate = true}, FormStyle{.isConvenient = true},
        FormStyle{.isAlternate = true, .isConvenient = true}, FormStyle{.splitsRanges = true},
        FormStyle{.isConvenient = true, .makesStrings = true},
        FormStyle{.isAlternate = true, .isConvenient = true, .makesStrings = true}}) {
    if ((style.isAlternate && !hasAlternate) || (style.isConvenient && !hasConvenient)) continue;
    if (style.splitsRanges && !plain.declared.mayBeNoRange.value) continue;
    if (style.makesStrings && !takesStringClass(operation)) continue;
    Form variant = restyled(builder, plain, style);
    const std::string erasure = variant.erasure();
    if (std::none_of(forms.begin() + static_cast<std::ptrdiff_t>(first), forms.end(),
                     [&](const Form& known) { return known.erasure() == erasure; })) {
      forms.push_back(std::move(variant));
    }
  }
  if (needsArrayForm(builder, plain)) addArrayForms(builder, first, forms);
}

}  // namespace

bool Form::hasNarrowText() const {
  return result.hasNarrowText || std::ranges::any_of(arguments, [](const Argument& argument) {
           return argument.crossing.hasNarrowText;
         });
}

bool Form::isAtOffset() const {
  if (!operation->place) return false;
  return operation->kind == Operation::Kind::Read ? result.isInMemory
                                                  : arguments.front().crossing.isInMemory;
}

std::vector<JavaType> Form::javaParameters() const {
  std::vector<JavaType> types;
  types.reserve(arguments.size());
  for (const Argument& argument : arguments) types.push_back(argument.crossing.java);
  return types;
}

std::string Form::erasure() const { return erasureOf(javaParameters()); }

std::string erasureOf(const std::vector<JavaType>& parameters) {
  std::string list;
  for (const JavaType& type : parameters) {
    list += (list.empty() ? "" : ",") + type.erasure().qualified();
  }
  return '(' + list + ')';
}

const Parameter* Form::parameterOf(const Argument& argument) const {
  return argument.index < operation->parameters.size() ? &operation->parameters[argument.index]
                                                       : nullptr;
}

Signature signatureOf(const Operation& operation) {
  using Kind = Operation::Kind;
  return {.kind = operation.kind == Kind::Construct ? Signature::Kind::Construct
                  : operation.kind == Kind::Read    ? Signature::Kind::Read
                  : operation.kind == Kind::Write   ? Signature::Kind::Write
                                                    : Signature::Kind::Call,
          .name = operation.name,
          .declaration = operation.declaration,
          .function = operation.function,
          .receiver = operation.receiver,
          .isReceiverAParameter = operation.isReceiverAParameter,
          .parameters = operation.parameters,
          .result = operation.result,
          .arrayField = operation.arrayField};
}

std::variant<Form, Skip> makeForm(PlanBuilder& builder, const OperationPtr& operation,
                                  size_t parameterCount, FormStyle style) {
  if (parameterCount > kMostParameters) {
    return Skip{
        SkipReason::TooManyParameters,
        fmt::format("A Java method can take {} parameters. Bind an inline wrapper that takes "
                    "a struct.",
                    kMostParameters)};
  }
  Form form{operation, parameterCount, style,
            declaredContract(signatureOf(*operation), builder.inputs.background())};
  if (style.splitsRanges) form.declared.rangeEnds.clear();
  for (size_t i = 0; i < parameterCount; ++i) {
    std::optional<Argument> argument = argumentFor(builder, form, i);
    if (!argument) return noJavaFormFor(*operation->parameters[i].type);
    if (argument->givesEnd) ++i;
    form.arguments.push_back(std::move(*argument));
  }
  if (operation->isVariadic && !form.omitsDefaults()) {
    if (operation->function != nullptr && operation->function->hasOwnConvention) {
      return Skip{SkipReason::UnsupportedType,
                  "Java passes `...` only in the platform's own calling convention. Bind an inline "
                  "wrapper with fixed parameters."};
    }
    form.arguments.push_back(
        {variadicCrossing(*operation, builder.inputs.api.compilation.target), parameterCount});
  }
  if (style.givesBytes && !style.takesArrays) leaveNullToTextTwin(form);
  std::optional<Crossing> result = resultOf(builder, form);
  if (!result) return noJavaFormFor(*operation->result);
  form.result = std::move(*result);
  return form;
}

Form restyled(PlanBuilder& builder, const Form& form, FormStyle style) {
  auto made = makeForm(builder, form.operation, form.parameterCount, style);
  Form* other = std::get_if<Form>(&made);
  if (other == nullptr) return form;
  for (size_t i = 0; style.breaksTie && i < form.arguments.size(); ++i) {
    other->arguments[i].crossing.java = form.arguments[i].crossing.java;
    other->arguments[i].crossing.asType = form.arguments[i].crossing.asType;
  }
  return std::move(*other);
}

Forms formsOf(PlanBuilder& builder, const OperationPtr& operation) {
  if (const Declaration* declaration = operation->declaration) {
    focusOn(declaration->qualifiedName, declaration->position);
  }
  Forms all;
  for (size_t count = operation->parameters.size();; --count) {
    const auto made = makeForm(builder, operation, count);
    if (const Form* form = std::get_if<Form>(&made)) {
      addVariants(builder, *form, all.forms);
    } else if (!all.skip) {
      all.skip = std::get<Skip>(made);
    }
    if (count == 0 || operation->parameters[count - 1].defaultArgument.empty()) return all;
  }
}

int constOperandsOf(const Form& form) {
  const Type* receiver = form.operation->receiver;
  int count = receiver != nullptr && receiver->inner->isConst ? 1 : 0;
  for (const Argument& argument : form.arguments) {
    const Crossing& crossing = argument.crossing;
    if (crossing.sort == Sort::Object &&
        (crossing.as == CppShape::Base::Object || crossing.as.isConst))
      ++count;
  }
  return count;
}

}  // namespace cxxtract
