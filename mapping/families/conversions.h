// Implicit conversions: a class that is made from text takes a String, and one that is made from
// other classes takes an interface that they all extend.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>
#include "mapping/forms/plan_builder.h"

namespace cxxtract {

class ConversionFamily {
 public:
  Family operator();

  /// The interfaces that a class extends so that it is accepted where C++ would convert it.
  std::vector<JavaType> interfacesOf(PlanBuilder& builder, const Record& record);

  struct Source {
    const Record* record;
    bool needsRvalue;  // the conversion moves from it
  };

  /// The classes that convert to one. What derives from them does too.
  const std::vector<Source>& sourcesOf(PlanBuilder& builder, const Record& target);

 private:
  /// Finds every conversion, the first time that one is needed.
  void survey(PlanBuilder& builder);
  void add(PlanBuilder& builder, const Type& from, const Type& to, bool needsRvalue);
  void declare(PlanBuilder& builder, const Record& target);

  bool isSurveyed_ = false;
  std::set<const Record*> wanted_;
  std::unordered_map<const Record*, JavaType> interfaces_;
  std::unordered_map<const Record*, std::vector<JavaType>> extended_;
  std::unordered_map<const Record*, std::vector<Source>> sources_;
};

}  // namespace cxxtract
