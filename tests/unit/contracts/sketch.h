// Declarations in a small part of C++, read with no compiler.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "model/api.h"

namespace cxxtract {

/// Knows structs with one base, `private:`, fields, methods, constructors, destructors and free
/// functions. `template` before a struct makes it a specialisation. Besides the numbers there are
/// `Callback`, `string`, `vector<T>`, `span<T>`, `coroutine_handle<T>` and `unique_ptr<T>`. An
/// integer that is named `raw` is used as an index with no check, and a struct whose name starts
/// with `Function` wraps one. There are integer constants too, and C's `...`.
class Sketch {
 public:
  explicit Sketch(const std::string& text);

  [[nodiscard]] const Api& api() const { return api_; }
  Api& api() { return api_; }
  /// The one that was declared last.
  Function& function() { return api_.functions.back(); }
  const Type* referenceTo(const Type* type, bool isConst);

 private:
  bool accept(const std::string& token);
  std::string take();
  Type& addType(Type::Kind kind, const std::string& name, std::uint64_t size = 0);
  Record& addRecord(const std::string& name);
  const Type* constOf(const Type* type);
  const Type* wrap(Type::Kind kind, const Type* inner, const std::string& mark);
  const Type* readTemplate(const std::string& name);
  const Type* readType();
  void readRecord(bool isTemplate);
  void readDeclaration(Record* parent, Access access);
  void readConstant(const std::string& name);
  void readParameters(Function& function);
  void addField(Record& parent, const std::string& name, const Type* type, Access access);

  Api api_;
  std::deque<std::string> tokens_;
  std::map<std::string, Type*> types_;
  std::map<std::string, Record*> records_;
};

}  // namespace cxxtract
