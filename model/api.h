// What the headers declare, as plain data. Nothing here knows about Java.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/basics.h"
#include "model/type.h"

namespace cxxtract {

enum class Access : std::uint8_t { Public, Protected, Private };

enum class Origin : std::uint8_t {
  Own,       // the library's own headers, or named by --instantiate
  Standard,  // namespace std and its implementation
  Foreign,   // anything else that the API mentions
};

struct Declaration {
  /// As declared: `size`, `operator+`, `operator int`; a constructor has its class's name, and a
  /// specialisation its template's. An unnamed type takes the name of its typedef, else that of
  /// the first field or variable of that type with `_type` appended.
  std::string name;
  /// Public namespaces, outermost first: no inline or unnamed ones, re-exported ones renamed.
  std::vector<std::string> namespaces;
  const Record* parent = nullptr;  // the enclosing class
  /// `ns::Box<int>::get`: what globs and rules match.
  std::string qualifiedName;
  /// For people to read, with types as written: `int ns::Box<int>::get(size_t i) const`.
  std::string signature;
  Position position;    // of the name
  std::string comment;  // as in the header, markers included, made valid UTF-8
  std::optional<std::string> deprecation;
  Access access = Access::Public;
  Origin origin = Origin::Own;
  /// Not the library's own, and offered to Java all the same: a class that the API inherits from,
  /// holds or takes, or a member or an operator of one.
  bool isNeighbour = false;
  /// A specialisation whose arguments come from evidence, or what only such a one brings in. It
  /// gives way to every other declaration in naming.
  bool isInferred = false;
  /// Set when selection or the extractor already rules it out. It still takes part in naming.
  std::optional<Skip> skip;
};

enum class Nullability : std::uint8_t { Unknown, Nullable, NonNull };

struct Parameter {
  std::string name;             // from any redeclaration that has one; may be empty
  const Type* type = nullptr;   // arrays and functions decayed, top-level const dropped
  std::string typedefName;      // unqualified, when the type (or its referent) is written as one
  std::string defaultArgument;  // as written; empty when there is none
  std::optional<std::uint64_t> declaredLength;      // the 3 of `float v[3]`
  std::vector<std::string> callbackParameterNames;  // for a function pointer, where written
  Nullability nullability = Nullability::Unknown;
  bool isLifetimeBound = false;
  bool isNoEscape = false;
  bool isOwnershipTaken = false;  // ownership_takes, ownership_holds, gsl::owner<T*>
  /// lifetime_capture_by: parameter indexes, -1 for `this`, -2 for global or unknown.
  std::vector<int> capturedBy;
  bool isRawIndex = false;                  // the inline body subscripts with it, unchecked
  std::optional<std::uint64_t> indexLimit;  // the length of that array, if its type has one
};

struct Function : Declaration {
  enum class Kind : std::uint8_t {
    Free,
    Macro,  // a function-like macro whose argument types are known
    Constructor,
    Method,
    StaticMethod,
    Conversion,
  };
  enum class RefQualifier : std::uint8_t { None, Lvalue, Rvalue };

  Kind kind = Kind::Free;
  const Type* result = nullptr;  // `auto` deduced; void for a constructor
  std::string resultTypedefName;
  Nullability resultNullability = Nullability::Unknown;
  std::vector<Parameter> parameters;

  /// What a stub calls. A free function is qualified (`::ns::v2::f`, in C `f`) unless only
  /// argument-dependent lookup finds it; a member is bare (`f`, `operator ::ns::T`). A template
  /// specialisation has its explicit arguments where they are needed to select it (`as<int>`).
  std::string callee;
  std::string symbol;          // the linker's name, with asm labels applied
  std::string operatorSymbol;  // `+`, `[]`, `<=>` ...; empty for other functions

  std::vector<TemplateArgument> templateArguments;
  bool isDeduced = false;     // the arguments decide every template argument
  bool isTried = false;       // a guess at a template's arguments, which the user did not ask for
  bool isRequested = false;   // by --instantiate: a failure is an error
  std::string requestedName;  // the NAME of `--instantiate NAME=...`

  const Declaration* pattern = nullptr;  // of a guess: the leftover that reports its template

  bool isConst = false;
  RefQualifier refQualifier = RefQualifier::None;
  bool isVirtual = false;
  bool isPure = false;
  bool isFinal = false;
  std::vector<const Function*> overrides;  // directly, where the base's members are in the model
  bool isExplicit = false;
  bool isImplicit = false;   // declared by the compiler
  bool isInherited = false;  // brought in by a using-declaration; `parent` is the using class
  bool isHiddenFriend = false;
  bool isVariadic = false;
  bool isNoexcept = false;
  std::vector<std::string> exceptions;  // the spellings in `throw(A, B)`
  bool hasBody = false;                 // defined in the headers, or by the compiler
  bool hasCLinkage = false;
  bool hasOwnConvention = false;  // such as ms_abi, in place of the platform's way of calling
  bool isReceiverLifetimeBound = false;
  bool returnsOwnership = false;  // ownership_returns, gsl::owner<T*>

  /// What the standard requires of a call, and does not check.
  struct Precondition {
    std::string condition;  // in C++, with `@self` and `@0`
    std::string failure;    // the exception's message
  };
  std::optional<Precondition> precondition;

  [[nodiscard]] bool isSubscript() const {
    return parameters.size() == 1 && (operatorSymbol == "[]" || name == "at");
  }
};

/// A compile-time value. An integer has the bits of its type, extended by that type's sign.
using Constant = std::variant<std::int64_t, double, std::string>;

/// A variable, a static member, a constant macro, or a constant of an unnamed enum.
struct Variable : Declaration {
  enum class Kind : std::uint8_t { Variable, Macro, Enumerator };

  Kind kind = Kind::Variable;
  const Type* type = nullptr;
  std::string typedefName;
  std::string expression;  // reads it in a stub: `::ns::limit`, `::pi<double>`, `(Z_NULL)`
  std::string symbol;      // empty unless it is an external definition that is not thread-local
  /// For a bool, an integer up to 64 bits, an enum, float, double or narrow text (its bytes).
  std::optional<Constant> constant;
};

/// Members of anonymous structs and unions count as fields of the enclosing class.
struct Field : Declaration {
  const Type* type = nullptr;
  std::string typedefName;
  std::vector<std::string> callbackParameterNames;
  std::uint64_t bitOffset = 0;  // from the start of `parent`
  std::optional<unsigned> bitWidth;
  bool isMutable = false;
  bool isInAnonymousMember = false;
  bool sharesStorage = false;  // in a union, named or not
  bool isCompared = false;     // objects that differ in it are never equal by operator==
};

struct Enumerator : Declaration {
  std::int64_t value = 0;  // extended by the underlying type's sign
};

struct Enum : Declaration {
  const Type* type = nullptr;
  const Type* underlying = nullptr;
  bool isScoped = false;
  std::vector<Enumerator> enumerators;
};

struct Base {
  const Record* record = nullptr;
  Access access = Access::Public;
  bool isVirtual = false;
  std::uint64_t offset = 0;  // bytes; meaningless when virtual
};

struct SmartPointer {
  enum class Kind : std::uint8_t { Unique, Shared, Weak };
  Kind kind = Kind::Unique;
  const Type* pointee = nullptr;
};

/// A class, struct or union. A standard or foreign one has members if it is a neighbour, and else
/// only the virtual methods that the library's own classes inherit.
struct Record : Declaration {
  const Type* type = nullptr;
  std::string templateName;  // of a specialisation: `std::vector`, `ns::Box`
  std::vector<TemplateArgument> templateArguments;
  std::vector<const struct Alias*> aliases;  // public typedefs of it in the library's own headers
  std::string requestedName;                 // the NAME of `--instantiate NAME=...`
  bool isRequested = false;

  bool isComplete = false;
  /// Of a class that is only declared: a header of its library, not named, that defines it.
  std::string definingHeader;
  std::string headerFault;        // why that header could not be used, if it was tried
  bool isPlatformHandle = false;  // such as FILE, whose fields are the C library's business
  bool isUnion = false;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  std::string typeInfoName;  // what typeid(T).name() gives; C++ only

  std::vector<Base> bases;  // direct
  /// Public and protected ones, private virtual methods, and implicit constructors and
  /// assignments. Deleted ones are left out.
  std::vector<const Function*> functions;
  std::vector<const Field*> fields;        // public and protected
  std::vector<const Variable*> variables;  // static members and constants of unnamed enums
  /// The type of every field, private ones too: evidence of what an object can point at.
  std::vector<const Type*> storedTypes;
  /// In bytes, of the first of those: all but the fields of anonymous members.
  std::vector<std::uint64_t> storedOffsets;

  bool isPolymorphic = false;
  bool isAbstract = false;
  bool isFinal = false;
  bool isAggregate = false;
  bool isStandardLayout = false;
  bool isTriviallyCopyable = false;
  bool claimsCopyable = false;   // has a public copy constructor, which may yet fail to compile
  bool hasOwnAllocator = false;  // declares or inherits operator new or delete
  bool forbidsNew = false;       // those rule out a plain `new T` or `delete`
  bool hidesDelete = false;      // rules out `delete`, though `T::operator new(size)` can be called
  bool hasTrivialDestructor = false;
  bool hasVirtualDestructor = false;
  Access destructorAccess = Access::Public;  // private when deleted
  bool isGslOwner = false;
  bool isGslPointer = false;
  bool isTestable = false;                   // `if (x)` compiles for a const x, whichever way
  std::optional<SmartPointer> smartPointer;  // the standard ones, and those of the same shape
  /// The signature of the callables that convert to it, if it wraps one as std::function does.
  const Type* wrappedFunction = nullptr;
  /// What `*x.begin()` gives where `for (auto&& e : x)` compiles; for a non-const, then a const x.
  const Type* rangeElement = nullptr;
  const Type* constRangeElement = nullptr;
};

struct Alias : Declaration {
  const Type* type = nullptr;
  std::vector<std::string> callbackParameterNames;
};

/// A public declaration that has no other place in the model, such as a template that nothing
/// instantiates or a macro with no value. Its `skip` is set.
struct Leftover : Declaration {
  ReportKind kind{};
};

/// Owns every declaration and type, in the order of the headers. Addresses are stable.
struct Api {
  Api() = default;
  Api(const Api&) = delete;
  Api(Api&&) = default;
  Api& operator=(const Api&) = delete;
  Api& operator=(Api&&) = default;
  ~Api() = default;

  Compilation compilation;
  std::vector<std::string> filesRead;  // every header that the parse opened
  /// Macros with the name of something declared here. Stubs #undef them after the headers.
  std::vector<std::string> shadowingMacros;
  /// For a namespace that is known by an alias: by that path, the one that it is declared with.
  std::map<std::vector<std::string>, std::vector<std::string>> aliasedNamespaces;

  std::deque<Type> types;
  std::deque<Record> records;  // every class that a type here mentions, whatever its origin
  std::deque<Enum> enums;      // named ones; foreign ones have their enumerators too
  std::deque<Function> functions;
  std::deque<Variable> variables;
  std::deque<Field> fields;
  std::deque<Alias> aliases;
  std::deque<Leftover> leftovers;
};

}  // namespace cxxtract
