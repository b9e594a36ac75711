// Types that the stubs need and the headers may never mention.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "model/api.h"

namespace cxxtract {

/// These are not interned with the API's types: compare their `display`.
class DerivedTypes {
 public:
  explicit DerivedTypes(const Api& api);

  const Type* constOf(const Type* type);
  const Type* pointerTo(const Type* type) { return indirect(Type::Kind::Pointer, type, " *"); }
  const Type* referenceTo(const Type* type) { return indirect(Type::Kind::Reference, type, " &"); }
  const Type* constReferenceTo(const Type* type) { return referenceTo(constOf(type)); }
  const Type* rvalueReferenceTo(const Type* type) {
    return indirect(Type::Kind::RvalueReference, type, " &&");
  }

  [[nodiscard]] const Type* voidType() const { return void_; }
  [[nodiscard]] const Type* boolType() const { return bool_; }
  [[nodiscard]] const Type* intType() const { return int_; }
  [[nodiscard]] const Type* longType() const { return long_; }
  [[nodiscard]] const Type* doubleType() const { return double_; }
  [[nodiscard]] const Type* stringType() const { return string_; }

  const Type& arrayOf(const Type& element, std::optional<std::uint64_t> length);

  /// `std::vector<element>`, whether or not the headers mention it.
  const Record& vectorOf(const Type& element);

  /// As `addRecord`, but the same record each time for one spelling.
  Record& recordSpelled(const std::string& spelling);

  /// A class that a support header defines, or a standard one. It has no members.
  Record& addRecord(const std::string& spelling);

  /// The spelling, in a form that `*`, `&` or `(...)` may follow.
  [[nodiscard]] std::string simpleSpelling(const Type& type) const;

 private:
  Type& add(Type::Kind kind, const std::string& spelling, std::uint64_t size);
  const Type* indirect(Type::Kind kind, const Type* type, const std::string& mark);

  Language language_;
  std::uint64_t pointerSize_;
  std::deque<Type> types_;
  std::deque<Record> records_;
  std::map<std::pair<const Type*, std::string>, const Type*> derived_;
  std::map<std::string, const Record*> vectors_;  // by the spelling of the element
  std::map<std::string, Record*> spelled_;
  const Type* void_;
  const Type* bool_;
  const Type* int_;
  const Type* long_;
  const Type* double_;
  const Type* string_;
};

}  // namespace cxxtract
