// The small vocabulary that every stage shares.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"

namespace cxxtract {

enum class Language : std::uint8_t { C, Cxx };

struct Position {
  std::string file;
  unsigned line = 0;
};

/// What the report calls an API point.
enum class ReportKind : std::uint8_t {
  Class,
  Struct,
  Union,
  Enum,
  Enumerator,
  Typedef,
  Function,
  Method,
  Constructor,
  Destructor,
  Field,
  Variable,
  Constant,
  Macro,
  Template,
  Subclass,
};

enum class SkipReason : std::uint8_t {
  AbstractClass,
  AmbiguousBase,
  Deleted,
  DoesNotCompile,
  Duplicate,
  ExceptionClass,
  Excluded,
  Foreign,
  Imported,
  IncompleteType,
  Internal,
  LiteralOperator,
  MissingSymbol,
  NoJavaForm,
  NotAnExpression,
  SmartPointer,
  StandardExtension,
  TemplateDepth,
  TooLarge,
  TooManyEnumerators,
  TooManyMembers,
  TooManyParameters,
  Uninstantiated,
  UnknownLayout,
  Unnameable,
  UnsupportedType,
  UntypedMacro,
  VirtualBase,
};

/// Why an API point is not bound, and what the user can do about it.
struct Skip {
  SkipReason reason{};
  std::string detail;
};

/// Decides whose tail padding a derived class may use. Each allows it in more classes than the
/// last.
enum class LayoutRule : std::uint8_t {
  Clang,
  Gcc17,  // before C++20, and in every standard from GCC 16 on
  Gcc20,
};

/// What built a library, as far as that bears on its ABI.
enum class Compiler : std::uint8_t { Clang, GccBefore16, Gcc };

/// How the headers were parsed. The stubs are compiled the same way.
struct Compilation {
  Language language = Language::Cxx;
  std::vector<std::string> headers;  // absolute paths, in the user's order
  std::vector<std::string> flags;    // -std, -I, -D and the like; paths are absolute
  std::string epilogue;              // directives that keep the headers' macros out of the stubs
  Target target;
  LayoutRule layoutRule = LayoutRule::Clang;
  /// The body of a template is checked only when it is used, since one of them has an error.
  bool delaysTemplates = false;
  /// The last of `headers`, which the user did not name: they define what the others only declare.
  std::vector<std::string> siblings;
};

struct TextFile {
  std::string path;  // relative
  std::string text;
};

/// A fault in the input or the machine. Its message names the cause and the fix.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Matches a whole name. `*` is any run of characters and `?` is any one.
bool matchesGlob(std::string_view glob, std::string_view name);

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace cxxtract
