// An internal interface beside the library's, whose annotation lists classes for the binder.
#pragma once

#include <string>
#include <utility>
#include <vector>
#include "mapping/bind/forwarding.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

/// The interface is made when the first class is listed.
class ClassList {
 public:
  ClassList(std::string name, std::string annotationName, std::string what)
      : name_(std::move(name)),
        annotationName_(std::move(annotationName)),
        what_(std::move(what)) {}

  void add(PlanBuilder& builder, const JavaClass& listed) {
    if (type_ == nullptr) {
      type_ =
          &addInternalClass(builder, {builder.inputs.options.javaPackage, name_}, "lists " + what_);
    }
    classes_.push_back(listed.name.code() + ".class");
    type_->annotations = {annotation(annotationName_, {listElement("value", classes_)})};
  }

 private:
  std::string name_;
  std::string annotationName_;
  std::string what_;
  JavaClass* type_ = nullptr;
  std::vector<JavaCode> classes_;
};

}  // namespace cxxtract
