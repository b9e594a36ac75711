// An internal interface beside the library's, whose annotation lists classes for the binder.
#pragma once

#include <string>
#include <utility>

#include "mapping/bind/forwarding.h"

namespace cxxtract {

/// The interface is made when the first class is listed.
template <class ListAnnotation>
class ClassList {
 public:
  ClassList(std::string name, std::string what)
      : name_(std::move(name)),

        what_(std::move(what)) {}

  void add(PlanBuilder& builder, const JavaClass& listed) {
    if (type_ == nullptr) {
      type_ =
          &addInternalClass(builder, {builder.inputs.options.javaPackage, name_}, "lists " + what_);
    }
    list_.classes.push_back(listed.name);
    type_->annotations = {list_};
  }

 private:
  std::string name_;
  std::string what_;
  JavaClass* type_ = nullptr;
  ListAnnotation list_;
};

}  // namespace cxxtract
