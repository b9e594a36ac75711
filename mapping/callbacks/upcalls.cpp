#include "mapping/callbacks/upcalls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

enum class Return : std::uint8_t { Nothing, Slot, Copied, Stored };

bool isObjectValue(const Type& type) { return type.is(Type::Kind::Record); }

/// Empty if it needs a member, which a thunk has no object to ask for.
std::string productOf(const Extent& extent) {
  std::string product = fmt::format("{}LL", extent.number.value_or(1));
  for (const size_t factor : extent.parameters)
    product += fmt::format(" * (a{0} > 0 ? a{0} : 0)", factor);
  return extent.members.empty() ? product : "";
}

class UpcallMaker {
 public:
  UpcallMaker(PlanBuilder& builder, const Operation& operation, const Form* shape, bool asBytes)
      : builder_(&builder),
        operation_(&operation),
        shape_(shape),
        style_{.asBytes = asBytes},
        declared_(declaredContract(signatureOf(operation), builder.inputs.background())) {}

  std::optional<UpcallForm> make() {
    for (size_t i = 0; i < operation_->parameters.size(); ++i) {
      if (!addArgument(i)) return std::nullopt;
      if (opensText(i)) ++i;
    }
    const std::optional<Crossing> result = resultCrossing();
    if (!result) return std::nullopt;
    describeResult(*result);
    use(*result);
    made_.thunk = offerThunk(*result);
    return std::move(made_);
  }

 private:
  [[nodiscard]] const Type& typeOf(size_t index) const {
    return *operation_->parameters[index].type;
  }

  [[nodiscard]] bool opensText(size_t index) const {
    return declared_.endsRange(index + 1) && textCharacterOf(typeOf(index)) != nullptr;
  }

  /// The expression for the number of elements behind a parameter; empty if nothing tells.
  [[nodiscard]] std::string lengthOf(size_t index) const {
    if (declared_.endsRange(index + 1)) return fmt::format("a{} - a{}", index + 1, index);
    if (const auto product = declared_.products.find(index); product != declared_.products.end()) {
      return productOf(product->second);
    }
    for (const Claim<LengthLink>& claim : declared_.lengths) {
      const LengthLink& link = claim.value;
      const Parameter& length = operation_->parameters[link.length];
      // The context pointer of a C callback has some number after it by chance.
      const bool isChance = length.name.empty() && length.type->isSigned &&
                            typeOf(index).target().is(Type::Kind::Void);
      if (std::ranges::count(link.arrays, index) == 0 || isChance) continue;
      std::string count = length.type->is(Type::Kind::Pointer)
                              ? fmt::format("(a{0} ? *a{0} : 0)", link.length)
                              : fmt::format("a{}", link.length);
      if (link.times) count += fmt::format(" * a{}", *link.times);
      const bool mayBeNegative = textCharacterOf(typeOf(index)) != nullptr;
      return mayBeNegative ? count : fmt::format("{0} > 0 ? {0} : 0", count);
    }
    const auto& declared = operation_->parameters[index].declaredLength;
    return declared ? std::to_string(*declared) : "";
  }

  /// In place of the length of a `T**`: it ends at a null. The number before it, or else the one
  /// after it, may count a row with nulls within, so that many are passed over.
  [[nodiscard]] std::string endOfPointers(size_t index) const {
    const Type& type = typeOf(index);
    if (!type.is(Type::Kind::Pointer) || !type.inner->is(Type::Kind::Pointer)) return "";
    std::string count;
    for (size_t i = 0; i < operation_->parameters.size(); ++i) {
      if (typeOf(i).is(Type::Kind::Integer) && (count.empty() || i < index)) {
        count = fmt::format("a{}", i);
      }
    }
    return fmt::format("cxxtract_until_null({})", count.empty() ? "0" : count);
  }

  [[nodiscard]] TypeUse useOf(size_t index, TypeUse::Role role, bool isCounted) const {
    const Parameter& parameter = operation_->parameters[index];
    return {.role = role,
            .style = style_,
            .isCounted = isCounted,
            .declaration = operation_->declaration,
            .name = parameter.name,
            .typedefName = parameter.typedefName,
            .callbackParameterNames = parameter.callbackParameterNames};
  }

  /// A Java array is a copy, so its length must be known. A lone out parameter has one element.
  [[nodiscard]] std::optional<Crossing> asArray(size_t index, std::optional<Crossing> array) const {
    const Type& type = typeOf(index);
    if (!array || array->sort != Sort::Buffer || !array->java.isArray() ||
        !type.is(Type::Kind::Pointer)) {
      return std::nullopt;
    }
    const bool isOut = shape_ != nullptr && !type.inner->isConst &&
                       (type.inner->size > 1 || type.inner->is(Type::Kind::Bool));
    if (lengthOf(index).empty() && !isOut) return std::nullopt;
    array->code = scalarOut(*builder_, type);
    return array;
  }

  [[nodiscard]] std::optional<Crossing> argumentCrossing(size_t index) const {
    const Type& type = typeOf(index);
    const bool isCounted = !lengthOf(index).empty();
    const Crossing* wanted = shape_ == nullptr
                                 ? nullptr
                                 : &shape_->arguments.at(made_.method.parameters.size()).crossing;
    if (type.is(Type::Kind::VaList)) {
      return Crossing{.java = wanted != nullptr ? wanted->java : runtimeClass("VaList"),
                      .as = CppShape::Base::VaList,
                      .code = "(cxxtract_slot)&@value"};
    }
    if (auto array = asArray(
            index,
            wanted != nullptr
                ? *wanted
                : crossingOf(*builder_, type, useOf(index, TypeUse::Role::Parameter, isCounted)))) {
      return array;
    }
    for (const bool asCounted : {false, true}) {
      auto crossing = crossingOf(*builder_, type, useOf(index, TypeUse::Role::Result, asCounted));
      if (crossing && (wanted == nullptr || wanted->java == crossing->java)) return crossing;
    }
    return std::nullopt;
  }

  /// What is passed by reference and can be copied is most often a temporary of the caller.
  [[nodiscard]] bool expires(const Type& type, const Crossing& crossing) const {
    if (crossing.sort == Sort::Reference || type.is(Type::Kind::VaList)) return true;
    if (crossing.sort == Sort::Buffer) return !type.target().is(Type::Kind::Void);
    const Record* record = isObjectValue(type.target()) ? type.target().record : nullptr;
    if (record == nullptr || crossing.sort == Sort::Value || record->smartPointer) return false;
    if (!type.isIndirect()) {
      return isPlain(*record) && !builder_->inputs.holdings.of(*record).scalars.empty();
    }
    return crossing.sort == Sort::Carried ||
           (type.isReference() && record->claimsCopyable && !record->isPolymorphic);
  }

  /// Java gets its own copy of a small value, and can keep it.
  [[nodiscard]] bool isCopiedByJava(const Type& type, const Crossing& crossing) const {
    constexpr std::uint64_t kLargestCopy = 256;
    const Type& target = type.target();
    if (crossing.sort == Sort::Value || !isObjectValue(target) || !isPlain(*target.record)) {
      return false;
    }
    return !type.isIndirect() ||
           (type.isReference() && target.isConst && target.size <= kLargestCopy &&
            !builder_->inputs.holdings.of(*target.record).hasPointers());
  }

  bool addArgument(size_t index) {
    std::optional<Crossing> crossing = argumentCrossing(index);
    if (!crossing) return false;
    const Type& type = typeOf(index);
    const bool isCopied = isCopiedByJava(type, *crossing);
    const bool isExpiring = expires(type, *crossing) && !(isCopied && type.isIndirect());
    std::string value = fmt::format("a{}", index);
    std::string extra = lengthOf(index);
    if (isCopied) {
      crossing->as = CppShape::Base::Object;
      crossing->code = addressCrossing(*builder_, type, {.role = TypeUse::Role::Result}).code;
    } else if (crossing->code.find("@result") != std::string::npos) {
      extra = fmt::format("buffer{}", index);
      locals_ += fmt::format("  __attribute__((aligned(16))) char {}[1024];\n", extra);
      crossing->code = replaced(crossing->code, "@result", extra);
    } else if (type.is(Type::Kind::VaList)) {
      // The parameter may have decayed to a pointer. No compiler of ours needs a va_end.
      value = fmt::format("list{}", index);
      locals_ +=
          fmt::format("  __builtin_va_list {0};\n  __builtin_va_copy({0}, a{1});\n", value, index);
    } else if (isObjectValue(type)) {
      value = fmt::format("CXXTRACT_PASS({})", value);
    }
    if (extra.empty() && crossing->sort == Sort::Reference) extra = endOfPointers(index);
    slots_.push_back(replaced(crossing->code, "@value", value));
    slots_.push_back(extra.empty() ? "-1" : fmt::format("(cxxtract_slot)({})", extra));
    use(*crossing);

    JavaParameter parameter{annotationsOf(*crossing), crossing->java, nameOf(index),
                            operation_->parameters[index].name};
    parameter.cppType = type.display;
    if (isExpiring) parameter.annotations.emplace_back(at::Expires{});
    made_.method.parameters.push_back(std::move(parameter));
    return true;
  }

  [[nodiscard]] std::string nameOf(size_t index) const {
    std::string name = operation_->parameters[index].name;
    if (name.empty()) name = fmt::format("arg{}", index + 1);
    while (isJavaKeyword(name) || builder_->names.hidesPackage(name) ||
           std::ranges::count(made_.method.parameters, name, &JavaParameter::name) > 0) {
      name += '_';
    }
    return name;
  }

  [[nodiscard]] std::optional<Crossing> resultCrossing() const {
    const Type& type = *operation_->result;
    if (type.is(Type::Kind::Void))
      return crossingOf(*builder_, type, {.role = TypeUse::Role::Result});
    TypeUse use{.style = {.asBytes = style_.asBytes, .isAlternate = true},
                .declaration = operation_->declaration};
    std::optional<Crossing> crossing =
        crossingOf(*builder_, type.isIndirect() ? type : *type.unqualified, use);
    const bool fits = crossing && (shape_ == nullptr || shape_->result.java == crossing->java);
    return fits ? crossing : std::nullopt;
  }

  [[nodiscard]] Return returnOf(const Crossing& result) const {
    const Type& type = *operation_->result;
    if (type.is(Type::Kind::Void)) return Return::Nothing;
    if (type.isReference()) {
      const bool isAddress = result.as.isReference() || result.as.isArray();
      return isAddress ? Return::Slot : Return::Stored;
    }
    return result.isAddress && !type.is(Type::Kind::Pointer) ? Return::Copied : Return::Slot;
  }

  void describeResult(const Crossing& result) {
    const Type& type = *operation_->result;
    const Return way = returnOf(result);
    made_.method.result = result.java;
    made_.method.annotations = annotationsOf(result);
    if (way == Return::Copied) made_.annotation.result = at::Upcall::Result::Copied;
    if (way == Return::Stored) made_.annotation.result = at::Upcall::Result::Stored;
    const bool isView = isObjectValue(type) && result.sort == Sort::Object &&
                        builder_->inputs.holdings.of(*type.record).hasPointers();
    made_.annotation.keeps =
        result.sort != Sort::Value && (type.isIndirect() || result.sort == Sort::Text || isView);
    if (type.is(Type::Kind::Pointer) && result.sort == Sort::Object &&
        builder_->inputs.rules.of(operation_->declaration).result == Rule::Ownership::Owned) {
      made_.method.annotations.emplace_back(at::Adopted{});
    }
  }

  void use(const Crossing& crossing) {
    made_.hasNarrowText = made_.hasNarrowText || crossing.hasNarrowText;
    includes_.insert(crossing.includes.begin(), crossing.includes.end());
    std::ranges::copy(crossing.needs, std::back_inserter(needs_));
    std::ranges::copy(crossing.dependencies, std::back_inserter(made_.dependencies));
  }

  [[nodiscard]] static std::string converted(const Crossing& result, const std::string& slot) {
    return replaced(result.code, "@value", result.isAddress ? "(void*)" + slot : slot);
  }

  [[nodiscard]] std::string cxxEnding(const Crossing& result) const {
    const Type& type = *operation_->result;
    const Return way = returnOf(result);
    if (way == Return::Nothing) return "cxxtract::call_java(target, method, slots);";
    if (way == Return::Slot) {
      return fmt::format(
          "if (!cxxtract::call_java(target, method, slots)) return cxxtract::Fallback<{}>::get();\n"
          "  return {};",
          type.spelling, converted(result, "slots[0]"));
    }
    const std::string value = builder_->types.simpleSpelling(*type.target().unqualified);
    return fmt::format(
        "return {0}cxxtract::call_java_for_{1}<{2}>(target, method, slots,\n"
        "      [](cxxtract::slot value) -> {2} {{ return {3}; }}));",
        way == Return::Copied ? "(" : fmt::format("static_cast<{}>(", type.spelling),
        way == Return::Copied ? "copy" : "stored", value, converted(result, "value"));
  }

  [[nodiscard]] std::string cEnding(const Crossing& result) const {
    const std::string call = "cxxtract_call_java(target, method, slots)";
    const Return way = returnOf(result);
    if (way == Return::Nothing) return call + ';';
    if (way == Return::Slot) {
      return fmt::format("return {} ? {} : {};", call, converted(result, "slots[0]"),
                         operation_->result->display == "const char *" ? R"("")" : "0");
    }
    return fmt::format(
        "{} result;\n  __builtin_memset(&result, 0, sizeof result);\n"
        "  slots[1] = (cxxtract_slot)@name_copy;\n  slots[2] = (cxxtract_slot)&result;\n"
        "  {};\n  return result;",
        builder_->types.simpleSpelling(*operation_->result->unqualified), call);
  }

  std::string offerThunk(const Crossing& result) {
    const bool isC = builder_->inputs.isC();
    std::vector<std::string> parameters{"cxxtract_slot target", "cxxtract_slot method"};
    for (size_t i = 0; i < operation_->parameters.size(); ++i) {
      parameters.push_back(fmt::format("{}{} a{}", builder_->types.simpleSpelling(typeOf(i)),
                                       !isC && isObjectValue(typeOf(i)) ? "&&" : "", i));
    }
    std::string code;
    if (isC && returnOf(result) == Return::Copied) {
      code = fmt::format(
          "static cxxtract_slot @name_copy(void* result, cxxtract_slot value) {{\n"
          "  CXXTRACT_OUT_VALUE(result, {});\n  return 0;\n}}\n",
          converted(result, "value"));
    }
    code +=
        fmt::format("{} {} @name({}) {{\n{}  cxxtract_slot slots[] = {{{}}};\n  {}\n}}",
                    isC ? "static" : "inline", builder_->types.simpleSpelling(*operation_->result),
                    fmt::join(parameters, ", "), locals_, fmt::join(slots_, ", "),
                    isC ? cEnding(result) : cxxEnding(result));
    return offerDeclaration(*builder_, "upcall", code, needs_, includes_);
  }

  PlanBuilder* builder_;
  const Operation* operation_;
  const Form* shape_;
  FormStyle style_;
  DeclaredContract declared_;

  UpcallForm made_;
  std::string locals_;
  std::vector<std::string> slots_{"0", "0", "0"};
  std::set<std::string> includes_;
  std::vector<std::string> needs_;
};

}  // namespace

JavaMethod UpcallForm::annotatedWith(const at::Upcall& completed) const {
  JavaMethod whole = method;
  whole.annotations.insert(whole.annotations.begin(), completed);
  return whole;
}

std::optional<UpcallForm> upcallOf(PlanBuilder& builder, const Operation& operation,
                                   const Form* shape) {
  // Each takes three of a method handle's 255 slots.
  constexpr size_t kMostParameters = 80;
  if (operation.isVariadic || operation.parameters.size() > kMostParameters) return std::nullopt;
  return UpcallMaker(builder, operation, shape, shape != nullptr && shape->style.asBytes).make();
}

std::optional<UpcallForm> bytesTwinOf(PlanBuilder& builder, const Operation& operation,
                                      const UpcallForm& upcall) {
  if (!upcall.hasNarrowText) return std::nullopt;
  std::optional<UpcallForm> twin = UpcallMaker(builder, operation, nullptr, true).make();
  return twin && twin->thunk == upcall.thunk ? twin : std::nullopt;
}

std::vector<std::string> declaredParameters(const PlanBuilder& builder,
                                            const Operation& operation) {
  std::vector<std::string> declared;
  declared.reserve(operation.parameters.size());
  for (const Parameter& parameter : operation.parameters) {
    declared.push_back(
        fmt::format("{} a{}", builder.types.simpleSpelling(*parameter.type), declared.size()));
  }
  return declared;
}

std::vector<std::string> passedArguments(const PlanBuilder& builder, const Operation& operation) {
  std::vector<std::string> passed;
  for (const Parameter& parameter : operation.parameters) {
    const bool moves = !builder.inputs.isC() && (isObjectValue(*parameter.type) ||
                                                 parameter.type->is(Type::Kind::RvalueReference));
    const std::string name = fmt::format("a{}", passed.size());
    passed.push_back(moves ? fmt::format("CXXTRACT_PASS({})", name) : name);
  }
  return passed;
}

std::string thunkCall(const PlanBuilder& builder, const Operation& operation,
                      const UpcallForm& upcall, const std::string& target, size_t method) {
  std::vector<std::string> arguments = passedArguments(builder, operation);
  arguments.insert(arguments.begin(), {target, std::to_string(method)});
  return fmt::format("{}({})", upcall.thunk, fmt::join(arguments, ", "));
}

std::string offerDeclaration(PlanBuilder& builder, const std::string& stem, const std::string& code,
                             std::vector<std::string> needs, std::set<std::string> includes) {
  const std::string name = fmt::format("cxxtract_{}_{}{:x}", stem, shortHash(code), code.size());
  includes.insert("cxxtract/callback.h");
  return builder.stubs.offer({.kind = Piece::Kind::Declaration,
                              .name = name,
                              .language = builder.inputs.language(),
                              .code = replaced(code, "@name", name),
                              .includes = std::move(includes),
                              .needs = std::move(needs)});
}

}  // namespace cxxtract
