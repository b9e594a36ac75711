// Tells whether the last run's outputs are still what this run would make.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "cli/host/installation.h"
#include "cli/host/jdk.h"
#include "cli/options/options.h"
#include "cli/output/output_folder.h"

namespace cxxtract {

/// Goes by contents and not by dates, so that the record is as reproducible as the outputs.
class Freshness {
 public:
  Freshness(const std::vector<Options>& targets, const Installation& installation, const Jdk& jdk);

  [[nodiscard]] bool isCurrent(const RunRecord& record) const;

  /// Sets the record's key and inputs.
  void record(const std::set<std::string>& inputs, RunRecord& record) const;

 private:
  [[nodiscard]] std::string keyFor(Digests inputs) const;

  std::string settings_;
  std::string namesFile_;
  std::vector<fs::path> searchFolders_;
  fs::file_time_type start_ = fs::file_time_type::clock::now();
};

}  // namespace cxxtract
