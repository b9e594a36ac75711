#include "model/cpp_shape.h"

#include <map>

namespace cxxtract {

bool CppShape::endsIn(Suffix::Kind kind) const {
  return !suffixes.empty() && suffixes.back().kind == kind;
}

bool CppShape::isReference() const {
  return endsIn(Suffix::Kind::Reference) || endsIn(Suffix::Kind::RvalueReference);
}

bool CppShape::isSizedText() const {
  return *this == Base::String || *this == Base::String16 || *this == Base::String32;
}

CppShape CppShape::with(const Suffix& suffix) const {
  CppShape shape = *this;
  shape.suffixes.push_back(suffix);
  return shape;
}

CppShape CppShape::array(std::optional<std::uint64_t> length) const {
  return with({Suffix::Kind::Array, length});
}

CppShape CppShape::constIf(bool isWanted) const {
  CppShape shape = *this;
  if (isWanted && isPointer()) {
    shape.suffixes.back().kind = Suffix::Kind::ConstPointer;
  } else if (isWanted) {
    shape.isConst = true;
  }
  return shape;
}

CppShape CppShape::withMutableBase() const {
  CppShape shape = *this;
  shape.isConst = false;
  return shape;
}

std::string wordFor(CppShape::Base base) {
  using enum CppShape::Base;
  static const std::map<CppShape::Base, const char*> kWords{{None, ""},
                                                            {Object, "T"},
                                                            {Void, "void"},
                                                            {Bool, "bool"},
                                                            {Int8, "int8"},
                                                            {Int16, "int16"},
                                                            {Int32, "int32"},
                                                            {Int64, "int64"},
                                                            {Int128, "int128"},
                                                            {Uint8, "uint8"},
                                                            {Uint16, "uint16"},
                                                            {Uint32, "uint32"},
                                                            {Uint64, "uint64"},
                                                            {Uint128, "uint128"},
                                                            {Float, "float"},
                                                            {Double, "double"},
                                                            {LongDouble, "long double"},
                                                            {ComplexFloat, "complex float"},
                                                            {ComplexDouble, "complex double"},
                                                            {VaList, "va_list"},
                                                            {Char, "char"},
                                                            {Char16, "char16"},
                                                            {Char32, "char32"},
                                                            {String, "string"},
                                                            {String16, "string16"},
                                                            {String32, "string32"}};
  return kWords.at(base);
}

}  // namespace cxxtract
