#include "tests/unit/contracts/sketch.h"

#include <cctype>
#include <cstring>
#include <stdexcept>

namespace cxxtract {
namespace {

bool isNamePart(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::deque<std::string> tokensOf(const std::string& text) {
  std::deque<std::string> tokens;
  for (size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && isNamePart(text[i]) && isNamePart(text[i - 1])) {
      tokens.back() += text[i];
    } else if (std::isspace(static_cast<unsigned char>(text[i])) == 0) {
      tokens.emplace_back(1, text[i]);
    }
  }
  return tokens;
}

void place(Declaration& declaration, const std::string& name, const Record* parent) {
  declaration.name = name;
  declaration.parent = parent;
  declaration.qualifiedName = parent == nullptr ? name : parent->name + "::" + name;
}

}  // namespace

Sketch::Sketch(const std::string& text) : tokens_(tokensOf(text)) {
  using enum Type::Kind;
  addType(Void, "void");
  addType(Bool, "bool", 1);
  addType(Integer, "char", 1).isSigned = true;
  addType(Integer, "int", 4).isSigned = true;
  addType(Integer, "long", 8).isSigned = true;
  addType(Integer, "size_t", 8);
  addType(Floating, "float", 4);
  addType(Pointer, "Callback", 8).inner = &addType(Function, "void ()");
  auto& string = addRecord("string");
  string.origin = Origin::Standard;
  string.isComplete = true;
  string.templateName = "std::basic_string";
  string.templateArguments = {{types_.at("char")}};
  while (!tokens_.empty()) {
    const bool isTemplate = accept("template");
    if (accept("struct")) {
      readRecord(isTemplate);
    } else {
      readDeclaration(nullptr, Access::Public);
    }
  }
}

const Type* Sketch::referenceTo(const Type* type, bool isConst) {
  return wrap(Type::Kind::Reference, isConst ? constOf(type) : type, " &");
}

bool Sketch::accept(const std::string& token) {
  if (tokens_.empty() || tokens_.front() != token) return false;
  tokens_.pop_front();
  return true;
}

std::string Sketch::take() {
  if (tokens_.empty()) throw std::logic_error("the sketch ends too soon");
  std::string token = tokens_.front();
  tokens_.pop_front();
  return token;
}

Type& Sketch::addType(Type::Kind kind, const std::string& name, std::uint64_t size) {
  Type*& type = types_[name];
  if (type == nullptr) {
    type = &api_.types.emplace_back(Type{.kind = kind, .display = name, .size = size});
    type->unqualified = type;
  }
  return *type;
}

Record& Sketch::addRecord(const std::string& name) {
  Record*& record = records_[name];
  if (record == nullptr) {
    record = &api_.records.emplace_back();
    place(*record, name, nullptr);
    Type& type = addType(Type::Kind::Record, name);
    type.record = record;
    record->type = &type;
  }
  return *record;
}

const Type* Sketch::constOf(const Type* type) {
  Type& constant = addType(type->kind, "const " + type->display);
  constant = *type;
  constant.display = "const " + type->display;
  constant.isConst = true;
  return &constant;
}

const Type* Sketch::wrap(Type::Kind kind, const Type* inner, const std::string& mark) {
  Type& type = addType(kind, inner->display + mark, sizeof(void*));
  type.inner = inner;
  return &type;
}

const Type* Sketch::readTemplate(const std::string& name) {
  const Type* argument = readType();
  accept(">");
  Record& record = addRecord(name + '<' + argument->display + '>');
  record.origin = Origin::Standard;
  record.isComplete = true;
  record.templateName = "std::" + name;
  record.templateArguments = {{argument}};
  if (name == "unique_ptr") record.smartPointer = {SmartPointer::Kind::Unique, argument};
  if (name == "span" || name == "coroutine_handle") {
    record.hasTrivialDestructor = true;
    record.storedTypes = {wrap(Type::Kind::Pointer, argument, " *")};
  }
  return record.type;
}

const Type* Sketch::readType() {
  const bool isConst = accept("const");
  const std::string name = take();
  const Type* type = accept("<") ? readTemplate(name) : types_.at(name);
  if (isConst) type = constOf(type);
  while (accept("*")) type = wrap(Type::Kind::Pointer, type, " *");
  return accept("&") ? referenceTo(type, false) : type;
}

void Sketch::readRecord(bool isTemplate) {
  Record& record = addRecord(take());
  if (accept(";")) return;
  record.isComplete = record.claimsCopyable = true;
  record.hasTrivialDestructor = true;
  if (isTemplate) record.templateArguments = {{types_.at("int")}};
  if (accept(":")) {
    const Record& base = *records_.at(take());
    record.bases = {{&base}};
    record.isPolymorphic = base.isPolymorphic;
    record.hasTrivialDestructor = base.hasTrivialDestructor;
  }
  accept("{");
  for (Access access = Access::Public; !accept("}");) {
    if (accept("private") && accept(":")) access = Access::Private;
    readDeclaration(&record, access);
  }
  accept(";");
  if (record.name.starts_with("Function")) record.wrappedFunction = types_.at("void ()");
  record.isTriviallyCopyable = record.hasTrivialDestructor && !record.isPolymorphic;
}

void Sketch::readDeclaration(Record* parent, Access access) {
  const bool isVirtual = accept("virtual");
  const bool isStatic = accept("static");
  if (isVirtual) parent->isPolymorphic = true;
  if (accept("~")) {
    parent->hasTrivialDestructor = false;
    while (take() != ";") continue;
    return;
  }
  const bool constructs = tokens_.at(1) == "(";
  const Type* type = constructs ? types_.at("void") : readType();
  std::string name = take();
  while (name.starts_with("operator") && tokens_.front() != "(") name += take();
  if (accept("=")) return readConstant(name);
  if (!accept("(")) return addField(*parent, name, type, access);
  Function& function = api_.functions.emplace_back();
  place(function, name, parent);
  if (name.starts_with("operator")) function.operatorSymbol = name.substr(std::strlen("operator"));
  using enum Function::Kind;
  function.kind = parent == nullptr ? Free
                  : constructs      ? Constructor
                  : isStatic        ? StaticMethod
                                    : Method;
  function.result = type;
  function.isVirtual = isVirtual;
  readParameters(function);
  function.isConst = accept("const");
  accept(";");
  if (parent != nullptr) parent->functions.push_back(&function);
}

void Sketch::readConstant(const std::string& name) {
  Variable& variable = api_.variables.emplace_back();
  place(variable, name, nullptr);
  const std::int64_t sign = accept("-") ? -1 : 1;
  variable.constant = sign * std::stol(take());
  accept(";");
}

void Sketch::readParameters(Function& function) {
  while (!accept(")")) {
    if (accept(".")) {
      function.isVariadic = true;
      continue;
    }
    Parameter& parameter = function.parameters.emplace_back(Parameter{.type = readType()});
    if (isNamePart(tokens_.front()[0])) parameter.name = take();
    if (accept("=")) parameter.defaultArgument = take();
    parameter.isRawIndex = parameter.name == "raw";
    accept(",");
  }
}

void Sketch::addField(Record& parent, const std::string& name, const Type* type, Access access) {
  if (accept("[") && accept("]")) type = wrap(Type::Kind::Array, type, "[]");
  accept(";");
  parent.storedTypes.push_back(type);
  parent.size += sizeof(void*);
  if (type->is(Type::Kind::Record) && !type->record->hasTrivialDestructor) {
    parent.hasTrivialDestructor = false;
  }
  if (access != Access::Public) return;
  Field& field = api_.fields.emplace_back();
  place(field, name, &parent);
  field.type = type;
  parent.fields.push_back(&field);
}

}  // namespace cxxtract
