// The stages for one target, up to its final plan.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cli/output/packaging.h"
#include "mapping/inputs/options.h"

namespace cxxtract {

/// What starts a message about a target, if the run has several.
std::string labelOf(const Options& options);

/// Does the work, and puts that label before its UserError.
void onBehalfOf(const Options& options, const std::function<void()>& work);

/// Its methods throw UserError.
class TargetRun {
 public:
  /// Finds the libraries, and parses the headers. `options` and `progress` must outlive it.
  TargetRun(const Options& options, const Installation& installation, const OutputFolder& folder,
            Progress& progress);

  [[nodiscard]] const Options& options() const { return *options_; }
  [[nodiscard]] const std::vector<ImportedBinding>& imports() const { return imports_; }
  [[nodiscard]] const Api& api() const { return api_; }

  /// The files that a change to calls for a new run.
  [[nodiscard]] std::set<std::string> inputs() const;

  /// Plans again for as long as the compiler has news.
  Plan plan(const MappingOptions& mapping);

  /// Checks that a plan is what the user needs, and gives the warnings about it.
  [[nodiscard]] std::vector<std::string> judge(const Plan& plan) const;

  /// Of the last plan.
  NativeHalf nativeHalfOf(const Plan& plan) { return {options_->target, plan, facts_, stubs_}; }

 private:
  const Options* options_;
  Progress* progress_;
  fs::path workFolder_;
  std::vector<ImportedBinding> imports_;
  LinkOptions linking_;
  StubBuilder stubs_;
  Api api_;
  Facts facts_;
};

}  // namespace cxxtract
