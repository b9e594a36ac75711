#include "extractor/selection/standard_members.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

#include <array>

#include "model/type_queries.h"

namespace cxxtract {
namespace {

struct Requirement {
  const char* owner;      // a glob for the class's name
  const char* member;     // a glob
  const char* condition;  // null where no check would do
  const char* failure;
};

constexpr const char* kSameThread =
    "The same native thread must lock and unlock it, which Java cannot promise.";

/// The first that matches holds.
constexpr std::array kRequirements = std::to_array<Requirement>({
    {"expected", "error", "!@self.has_value()", "there is a value, and no error"},
    {"expected", "operator=", nullptr, "It would destroy a value that Java may be looking at."},
    {"*_ptr", "operator[]", "static_cast<size_t>(@0) < cxxtract::room_of(@self)",
     "the index is outside the array"},
    {"*_ptr", "get", "!@self || cxxtract::room_of(@self) > 0", "the array has no elements"},
    {"*_ptr", "release", nullptr, "Nothing in Java could free the result."},
    {"*future", "get", "@self.valid()", "it has no result"},
    {"*future", "wait*", "@self.valid()", "it has no result"},
    {"promise", "set_exception*", "static_cast<bool>(@0)", "the exception_ptr is empty"},
    {"mutex", "unlock", "cxxtract::is_locked(@self)", "it is not locked"},
    {"timed_mutex", "unlock", "cxxtract::is_locked(@self)", "it is not locked"},
    {"shared*mutex", "*lock*", nullptr, kSameThread},
    {"recursive*mutex", "*lock*", nullptr, kSameThread},
    {"condition_variable", "wait*", "@0.owns_lock()", "the lock is not held"},
    {"thread", "operator=", nullptr, "It ends the process if the thread is running."},
    {"coroutine_handle", "destroy", nullptr, "Other handles would not learn of it."},
    {"coroutine_handle", "resume", "@self && !@self.done()", "there is nothing to resume"},
    {"coroutine_handle", "operator()", "@self && !@self.done()", "there is nothing to resume"},
    {"coroutine_handle", "done", "static_cast<bool>(@self)", "it is empty"},
    {"coroutine_handle", "promise", "static_cast<bool>(@self)", "it is empty"},
    {"*", "front", "!@self.empty()", "it is empty"},
    {"*", "back", "!@self.empty()", "it is empty"},
    {"*", "pop_*", "!@self.empty()", "it is empty"},
});

constexpr Requirement kDereference{"", "", "static_cast<bool>(@self)", "it holds no value"};
constexpr Requirement kSubscript{"", "", "static_cast<size_t>(@0) < @self.size()",
                                 "the index is not less than size()"};
constexpr Requirement kUnchecked{"", "", nullptr,
                                 "It has a precondition that the binding cannot check."};
constexpr Requirement kRawPointer{"", "", nullptr,
                                  "It takes a raw pointer, which it may keep, free or overrun."};

bool isMemoryOrder(const Type& type) { return type.unqualified->display == "std::memory_order"; }

/// Text is safe, and so is the pointer that an `atomic<T*>` holds.
bool isRawPointer(const Type& type, const Record& standard) {
  return type.is(Type::Kind::Pointer) && textCharacterOf(type) == nullptr &&
         !llvm::any_of(standard.templateArguments,
                       [&](const TemplateArgument& argument) { return argument.type == &type; });
}

/// The standard library marks its preconditions with checks that only a debug build makes.
bool assertsSomething(const clang::FunctionDecl& decl) {
  static const llvm::Regex kCheck("[^c]_assert *\\(|_requires_|_ASSERT|_VERIFY");
  const clang::FunctionDecl* pattern = decl.getTemplateInstantiationPattern();
  const clang::Stmt* body = (pattern != nullptr ? pattern : &decl)->getBody();
  if (body == nullptr) return false;
  const clang::ASTContext& context = decl.getASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  // A macro may have written the whole function.
  const auto written = clang::CharSourceRange::getTokenRange(
      sources.getSpellingLoc(body->getBeginLoc()), sources.getSpellingLoc(body->getEndLoc()));
  return kCheck.match(clang::Lexer::getSourceText(written, sources, context.getLangOpts()));
}

bool hasSize(const clang::FunctionDecl& member) {
  return !member.getDeclContext()->lookup(&member.getASTContext().Idents.get("size")).empty();
}

/// `atomic<T*>` can be stepped to where nothing lies.
bool stepsPointer(const Function& function, const Record& standard) {
  const std::string& symbol = function.operatorSymbol;
  return standard.name.starts_with("atomic") && function.result->is(Type::Kind::Pointer) &&
         (function.name.starts_with("fetch_") || symbol.starts_with('+') ||
          symbol.starts_with('-'));
}

/// The processor traps on zero, and on the least number divided by -1.
bool dividesIntegers(const Function& function) {
  return (function.operatorSymbol == "/=" || function.operatorSymbol == "%=") &&
         function.parameters[0].type->target().is(Type::Kind::Integer);
}

/// Both must have the same size, which only libstdc++ marks.
bool combinesValarrays(const Function& function, const Record& standard) {
  return standard.name == "valarray" && function.operatorSymbol.size() > 1 &&
         function.operatorSymbol.ends_with('=') && function.parameters.size() == 1 &&
         function.parameters[0].type->target().record == &standard;
}

const Requirement* requirementOf(const Function& function, const clang::FunctionDecl& decl,
                                 const Record& standard) {
  const auto takesRawPointer = [&](const Parameter& parameter) {
    return isRawPointer(*parameter.type, standard);
  };
  if (llvm::any_of(function.parameters, takesRawPointer)) return &kRawPointer;
  // An array of characters need not end as text does.
  if (standard.smartPointer && textCharacterOf(*function.result) != nullptr &&
      function.result->is(Type::Kind::Pointer)) {
    return &kUnchecked;
  }
  for (const Requirement& requirement : kRequirements) {
    if (matchesGlob(requirement.owner, standard.name) &&
        matchesGlob(requirement.member, function.name)) {
      return &requirement;
    }
  }
  if (function.operatorSymbol == "*" && function.parameters.empty()) {
    return standard.isTestable ? &kDereference : &kUnchecked;
  }
  if (function.operatorSymbol == "[]") {
    const bool isIndex =
        function.parameters.size() == 1 && function.parameters[0].type->is(Type::Kind::Integer);
    return isIndex && hasSize(decl) ? &kSubscript : &kUnchecked;
  }
  return stepsPointer(function, standard) || dividesIntegers(function) ||
                 combinesValarrays(function, standard)
             ? &kUnchecked
             : nullptr;
}

bool isNeedlessOperand(const clang::ParmVarDecl& parameter, const clang::CXXRecordDecl& owner) {
  const clang::QualType type = parameter.getType();
  if (type->isRValueReferenceType()) {
    return clang::declaresSameEntity(type.getNonReferenceType()->getAsCXXRecordDecl(), &owner);
  }
  const clang::EnumDecl* enumeration = type->getAsEnumDecl();
  const bool isOrder = enumeration != nullptr && enumeration->getName() == "memory_order";
  return !parameter.hasDefaultArg() && (isOrder || type->isNullPtrType());
}

}  // namespace

bool isRedundantInJava(const clang::FunctionDecl& decl) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method == nullptr || llvm::isa<clang::CXXDestructorDecl>(method)) return true;
  const std::string name = decl.getNameAsString();
  return decl.isDeleted() || method->isVolatile() ||
         method->getRefQualifier() == clang::RQ_RValue ||
         decl.getOverloadedOperator() == clang::OO_Arrow ||
         decl.getDeclName().isAnyOperatorNewOrDelete() || name == "swap" ||
         name == "native_handle" || name == "get_deleter" ||
         llvm::any_of(decl.parameters(), [&](const clang::ParmVarDecl* parameter) {
           return isNeedlessOperand(*parameter, *method->getParent());
         });
}

void makeSafe(Function& function, const clang::FunctionDecl& decl, const Record& standard) {
  // These take their defaults. Not every order suits every operation, and the default always does.
  bool takesOrder = false;
  std::vector<Parameter>& parameters = function.parameters;
  while (!parameters.empty() && !parameters.back().defaultArgument.empty()) {
    const Type& last = *parameters.back().type;
    if (!isMemoryOrder(last) && !isRawPointer(last, standard) && !last.is(Type::Kind::NullPointer))
      break;
    takesOrder = takesOrder || isMemoryOrder(last);
    parameters.pop_back();
  }
  for (Parameter& parameter : parameters) {
    parameter.name.erase(0, parameter.name.find_first_not_of('_'));
  }

  const Requirement* requirement = requirementOf(function, decl, standard);
  if (requirement == nullptr && !takesOrder && assertsSomething(decl)) requirement = &kUnchecked;
  if (requirement == nullptr) return;
  if (requirement->condition == nullptr) {
    function.skip = {.reason = SkipReason::NoJavaForm,
                     .detail = std::string(requirement->failure) +
                               " Call it from an inline function in a header of yours."};
  } else {
    function.precondition = {
        requirement->condition,
        "std::" + standard.name + "::" + function.name + ": " + requirement->failure};
  }
}

}  // namespace cxxtract
