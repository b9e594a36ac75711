#include "model/type_queries.h"

namespace cxxtract {

bool isScalar(const Type& type) {
  return type.unqualified->display == "std::byte" ||
         (type.isNumber() && type.size <= sizeof(std::int64_t));
}

std::optional<CppShape::Base> codeUnitOf(const Type& type) {
  const std::string& name = type.unqualified->display;
  if (name == "char" || name == "char8_t") return CppShape::Base::Char;
  if (name == "char16_t" || name == "char32_t" || name == "wchar_t") {
    return type.size == sizeof(char16_t) ? CppShape::Base::Char16 : CppShape::Base::Char32;
  }
  return std::nullopt;
}

bool isStandardString(const Type& type) {
  return type.is(Type::Kind::Record) && type.record->templateName == "std::basic_string" &&
         codeUnitOf(*type.record->templateArguments.front().type);
}

bool isStringView(const Type& type) {
  // Another library's stand-in for the standard one would else be an opaque handle.
  return type.is(Type::Kind::Record) && type.record->name == "basic_string_view" &&
         type.record->origin != Origin::Own && !type.record->templateArguments.empty() &&
         type.record->templateArguments.front().type != nullptr;
}

const Type* textCharacterOf(const Type& type) {
  const Type& target = type.target();
  if (type.is(Type::Kind::Pointer)) return target.isConst && codeUnitOf(target) ? &target : nullptr;
  if (type.is(Type::Kind::Reference) && !target.isConst) return nullptr;
  if (!isStandardString(target) && !isStringView(target)) return nullptr;
  const Type* character = target.record->templateArguments.front().type;
  return codeUnitOf(*character) ? character : nullptr;
}

bool isPlain(const Record& record) {
  return record.isComplete && record.isTriviallyCopyable && record.hasTrivialDestructor &&
         record.claimsCopyable && record.destructorAccess == Access::Public &&
         !record.hasOwnAllocator;
}

const SmartPointer* smartPointerOf(const Type& type) {
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record)) return nullptr;
  const std::optional<SmartPointer>& smart = target.record->smartPointer;
  return smart ? &*smart : nullptr;
}

const Record* convertibleClass(const Type& type) {
  const Type& target = type.target();
  const bool takesTemporary =
      !type.is(Type::Kind::Pointer) && (!type.is(Type::Kind::Reference) || target.isConst);
  return takesTemporary && target.is(Type::Kind::Record) ? target.record : nullptr;
}

const Type* convertedBy(const Function& function) {
  const auto& parameters = function.parameters;
  const bool converts = function.kind == Function::Kind::Constructor && !function.isExplicit &&
                        function.access == Access::Public && !function.isTried &&
                        !parameters.empty() &&
                        (parameters.size() == 1 || !parameters[1].defaultArgument.empty());
  return converts ? parameters[0].type : nullptr;
}

std::vector<const Type*> textSourcesOf(const Record& record) {
  std::vector<const Type*> sources;
  for (const Function* function : record.functions) {
    const Type* source = convertedBy(*function);
    if (source != nullptr && textCharacterOf(*source) != nullptr) sources.push_back(source);
  }
  return sources;
}

}  // namespace cxxtract
