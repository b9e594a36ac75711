// Turns a final plan into the output files.
#pragma once

#include "cli/host/installation.h"
#include "cli/host/jdk.h"
#include "cli/host/progress.h"
#include "cli/options/options.h"
#include "cli/output/output_folder.h"
#include "model/api.h"
#include "model/plan.h"
#include "stubgen/stub_builder.h"

namespace cxxtract {

struct Packaging {
  const Installation& installation;
  const Jdk& jdk;
  const OutputFolder& folder;
  const Options& options;
};

/// The native half of a binding for one target.
struct NativeHalf {
  const Target& target;
  const Plan& plan;
  const Facts& facts;
  StubBuilder& stubs;
};

/// What an upgrade of the libraries must leave as it is.
Reliance relianceOf(const Api& api, const Plan& plan);

/// Fills the staging folder. `plan` has the Java and the report of all the targets.
void stageOutputs(const Plan& plan, const std::vector<NativeHalf>& natives,
                  const Packaging& packaging, Progress& progress);

}  // namespace cxxtract
