// Where the names of one run wait for the next: the file of --names, or else the run's record.
#pragma once

#include <string>

#include "cli/options/options.h"
#include "cli/output/names_text.h"
#include "cli/output/output_folder.h"

namespace cxxtract {

class NamesFile {
 public:
  /// Throws UserError if the user's file is damaged, or is another binding's.
  NamesFile(const Options& options, const RunRecord& lastRun);

  [[nodiscard]] bool isLock() const { return !path_.empty(); }
  [[nodiscard]] const NameLock& earlier() const { return contents_.names; }

  /// Puts the new names in the record, with a lock among its inputs as it will then be. Throws
  /// UserError if a locked name could not keep its meaning.
  void prepare(const PlannedNames& names, RunRecord& record);

  /// Once the outputs are in place: saves a lock, and warns of what moved or went.
  void commit(const fs::path& jar) const;

 private:
  fs::path path_;
  std::string digestAsRead_;
  NamesText contents_;
  std::string newText_;  // empty if the file stays as it is
  std::string warning_;
};

}  // namespace cxxtract
