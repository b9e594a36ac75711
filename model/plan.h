// The whole of a binding, decided: what the stub generator and the metadata writer print.
#pragma once

#include <string>
#include <vector>

#include "model/java.h"
#include "model/name_lock.h"
#include "model/report.h"
#include "model/stubs.h"

namespace cxxtract {

struct Plan {
  std::string name;
  std::string javaPackage;
  std::vector<std::string> requiredModules;  // those of imported bindings
  StubSet stubs;
  std::vector<JavaClass> classes;  // nested ones too: a name says where its class goes
  std::vector<ReportEntry> report;
  PlannedNames names;
};

}  // namespace cxxtract
