// What the families of the standard library build their carriers from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapping/families/carriers.h"

namespace cxxtract {

/// A type that a carried one holds: an element, a key, an alternative.
struct Part {
  const Type* type = nullptr;   // as it is held
  const Type* value = nullptr;  // for a copy, or for what is moved out
  const Type* read = nullptr;   // for reading it where it lies
  JavaType java;                // boxed
  JavaType unboxed;
  bool isCopyable = true;
  bool ownsPointee = false;  // through a unique pointer, at any depth
  bool isView = false;       // what is read points into the holder
  bool isAddress = false;    // it points at what Java passes in
  bool isPassable = false;
  bool needsAlternate = false;  // only in that style does it go in as the type it comes out as
  bool hasNarrowText = false;
};

/// Nothing if Java has no form for it.
std::optional<Part> partOf(PlanBuilder& builder, const Type* type, const TypeUse& inside);

/// One for each template argument.
std::optional<std::vector<Part>> partsOf(PlanBuilder& builder, const Record& record,
                                         const TypeUse& inside);

/// Designs the carrier of a class, or declines.
using Design = std::optional<CarrierDesign>(PlanBuilder& builder, const Record& record,
                                            const TypeUse& inside);

std::optional<Crossing> carry(PlanBuilder& builder, const Type& type, const TypeUse& use,
                              Design* design, const std::string& variant = "");

/// Adds calls to a design. A reference to one lasts until the next is added.
class CarrierBuilder {
 public:
  /// `family` is an interface of org.cxxtract.carrier, and `header` is what its calls include.
  CarrierBuilder(PlanBuilder& builder, const Record& record, JavaType java,
                 const std::string& family, const std::vector<JavaType>& familyArguments,
                 std::string header);

  CarrierCall& construct(const std::string& name, const std::string& arguments = "@all");
  CarrierCall& query(const std::string& name, const Type* result, const std::string& expression);
  CarrierCall& change(const std::string& name, const Type* result, const std::string& expression);
  CarrierCall& constant(const std::string& name, const Type* result, const std::string& expression);

  /// Gives a part where it lies.
  CarrierCall& read(const std::string& name, const Part& part, const std::string& expression);
  /// Gives a part that outlasts the holder. The expression's value is copied, or moved.
  CarrierCall& copy(const std::string& name, const Part& part, const std::string& expression);
  CarrierCall& take(const std::string& name, const Part& part, const std::string& expression);

  /// Each of these adds a parameter to the last call.
  CarrierCall& with(const std::string& name, const Type* type);
  CarrierCall& storing(const std::string& name, const Part& part);
  CarrierCall& seeking(const std::string& name, const Part& part);
  /// The carried type itself, as a temporary to move from.
  CarrierCall& consuming(const std::string& name);

  /// `empty` and `assign`, for a type that Java cannot change in place.
  void addValueCalls();

  void method(const JavaType& result, const std::string& name,
              std::vector<JavaParameter> parameters, const JavaCode& body);
  /// Each of these adds a method that tells the family a fact.
  void flag(const std::string& name, bool isSet);
  void classConstant(const std::string& name, const JavaType& type);
  void scalarConstant(CppShape::Base scalar);

  CarrierDesign finish(bool isMutable = false);

 private:
  CarrierCall& add(const std::string& name, const Type* receiver, const Type* result,
                   const std::string& expression);
  CarrierCall& giving(CarrierCall& call, const Part& part);

  PlanBuilder* builder_;
  const Record* record_;
  std::string header_;
  CarrierDesign design_;
  bool hasViews_ = false;
  bool isLending_ = false;
};

}  // namespace cxxtract
