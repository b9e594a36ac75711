// The annotations of a plan. docs/metadata.md gives their meaning. An element that is empty or
// false is not printed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "model/contract.h"
#include "model/cpp_shape.h"
#include "model/java_type.h"

namespace cxxtract {
namespace at {

// Libraries and types

/// The printer adds the format, and the fingerprint, which covers the plan.
struct Library {
  std::string name;
  JavaClassName contents;
};

struct Contents {
  std::vector<JavaClassName> classes;
};

struct ExceptionClasses {
  std::vector<JavaClassName> classes;
};

struct NativeScope {
  JavaClassName library;
  std::string name;
  std::string file;
};

struct Base {
  JavaClassName type;
  std::optional<std::uint64_t> offset;
  std::string upcast;
};

struct NativeClass {
  JavaClassName library;
  std::string name;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  bool isPlain = false;
  bool isVector = false;
  std::string destroy;
  std::string free;
  std::string file;
  std::string typeInfo;
  std::string mangled;
  std::vector<Base> bases;
  std::vector<JavaClassName> derived;
  std::vector<JavaClassName> madeBy;
  std::optional<JavaClassName> sharedBy;
  std::optional<JavaClassName> statics;
};

struct NativeEnum {
  JavaClassName library;
  std::string name;
  CppShape::Base type{};
};

struct ConvertsTo {
  JavaClassName target;
};

// Methods

/// Where the header declares what a method stands for.
struct Source {
  std::string name;  // unless it is the method's
  std::string file;  // unless it is the interface's
  std::optional<unsigned> line;
};

struct Call {
  enum class Receiver : std::uint8_t { Mutable, Const, None };

  std::string symbol;
  std::string whenConst;
  Receiver receiver = Receiver::Mutable;
  bool isDirect = false;
  bool savesErrno = false;
  bool isCritical = false;
  bool pins = false;
  bool isPerThread = false;
  bool unwinds = false;
  bool isVouched = false;
  Source source;
};

struct Field {
  std::string symbol;
  std::uint64_t bitOffset = 0;
  std::optional<unsigned> bitWidth;
  bool isMutable = false;
  Source source;
};

struct Allocate {
  Source source;
};

struct Implicit {};

struct Special {
  enum class Kind : std::uint8_t { Copy, Assign, Equals, Bytes, Element, Description };

  Kind kind{};
};

// Values and their bounds

struct As {
  CppShape shape;
  std::optional<JavaType> type;
  std::optional<JavaClassName> carrier;
};

struct NonNull {};
struct Nullable {};

struct Index {
  std::optional<std::uint64_t> value;
  std::string method;
};

struct Length {
  std::optional<std::uint64_t> value;
  std::optional<size_t> parameter;
  std::string method;
  bool isTerminated = false;
};

struct LengthOf {
  std::vector<size_t> arrays;
  std::optional<size_t> times;
};

struct Product {
  std::optional<std::uint64_t> constant;
  std::vector<size_t> parameters;
  std::vector<std::string> methods;
};

struct Within {
  std::string stub;
};

struct Dereferences {};

// Lifetimes. A holder that is a parameter is given by its place among Java's.

struct Lends {
  Holders to;  // none stands for the result
};

struct Shares {
  Holders with;  // none stands for the result
};

struct Kept {
  Holders by;
  std::string slot;
  std::optional<int> key;
  std::string until;
};

struct Released {
  int by = kReceiver;
  std::string name;
};

struct Owned {
  std::string free;
  std::optional<int> context;
};

struct Returned {};
struct KeepsResult {};
struct Adopted {};
struct Destroyed {};
struct Element {};

struct Restructures {
  enum class Kind : std::uint8_t { Any, Append, Insert, Erase, Clear, Reset };

  Kind kind = Kind::Any;
  std::optional<size_t> from;  // parameters, for Erase
  std::optional<size_t> count;
};

// Calls from C++

struct Upcall {
  enum class Result : std::uint8_t { Slot, Copied, Stored };

  std::vector<size_t> virtuals;
  std::optional<JavaClassName> of;
  Result result = Result::Slot;
  bool keeps = false;
};

struct Expires {};

struct Virtuals {
  size_t count = 0;
};

struct MembersOf {
  JavaClassName owner;
};

// Several platforms

struct OnlyOn {
  std::vector<std::string> platforms;
};

/// Nested interfaces, each with the annotations of one platform.
struct Variants {
  std::vector<JavaClassName> classes;
};

// Java's own

struct FunctionalInterface {};
struct Override {};

}  // namespace at

/// Copies share the value: forms and methods are copied often, and the variant is large.
class Annotation {
 public:
  using Value =
      std::variant<at::Library, at::Contents, at::ExceptionClasses, at::NativeScope,
                   at::NativeClass, at::NativeEnum, at::ConvertsTo, at::Call, at::Field,
                   at::Allocate, at::Implicit, at::Special, at::As, at::NonNull, at::Nullable,
                   at::Index, at::Length, at::LengthOf, at::Within, at::Dereferences, at::Lends,
                   at::Shares, at::Kept, at::Released, at::Returned, at::KeepsResult, at::Product,
                   at::Owned, at::Adopted, at::Destroyed, at::Element, at::Restructures, at::Upcall,
                   at::Expires, at::Virtuals, at::MembersOf, at::OnlyOn, at::Variants,
                   at::FunctionalInterface, at::Override>;

  template <class Kind>
    requires std::is_aggregate_v<Kind>
  Annotation(Kind value)
      : value_(std::make_shared<const Value>(std::in_place_type<Kind>, std::move(value))) {}

  [[nodiscard]] const Value& value() const { return *value_; }

  /// Null for an annotation of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* get() const {
    return std::get_if<Kind>(value_.get());
  }

  template <class Kind>
  [[nodiscard]] bool is() const {
    return get<Kind>() != nullptr;
  }

 private:
  std::shared_ptr<const Value> value_;
};

using Annotations = std::vector<Annotation>;

/// The first of that kind; or null.
template <class Kind>
const Kind* findAnnotation(const Annotations& annotations) {
  const auto found = std::ranges::find_if(annotations, &Annotation::is<Kind>);
  return found == annotations.end() ? nullptr : found->template get<Kind>();
}

template <class Kind>
bool hasAnnotation(const Annotations& annotations) {
  return findAnnotation<Kind>(annotations) != nullptr;
}

}  // namespace cxxtract
