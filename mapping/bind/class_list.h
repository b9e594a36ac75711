// An internal interface beside the library's, whose annotation lists classes for the binder.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "mapping/bind/forwarding.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

class ClassList {
 public:
  ClassList(PlanBuilder& builder, const std::string& name, std::string annotationName,
            const std::string& what)
      : type_(&addInternalClass(builder, {builder.options.javaPackage, name}, "lists " + what)),
        annotationName_(std::move(annotationName)) {}

  void add(const JavaClass& listed) {
    classes_.push_back(listed.name.code() + ".class");
    type_->annotations = {annotation(annotationName_, {listElement("value", classes_)})};
  }

 private:
  JavaClass* type_;
  std::string annotationName_;
  std::vector<JavaCode> classes_;
};

}  // namespace cxxtract
