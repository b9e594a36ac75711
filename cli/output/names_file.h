// Where the names of one run wait for the next: the file of --names, or else the output folder.
#pragma once

#include <string>

#include "cli/options/options.h"
#include "cli/output/names_text.h"
#include "cli/output/output_folder.h"

namespace cxxtract {

class NamesFile {
 public:
  /// Throws UserError if the user's file is damaged, or is another binding's.
  NamesFile(const Options& options, const OutputFolder& folder);

  [[nodiscard]] bool isLock() const { return isLock_; }
  [[nodiscard]] const NameLock& earlier() const { return contents_.names; }

  /// Takes the new names, and makes a lock an input of the record as it will then be. Throws
  /// UserError if a locked name could not keep its meaning.
  void prepare(const PlannedNames& names, RunRecord& record);

  /// Once the outputs are in place: saves the names, and warns of what moved or went.
  void commit(const fs::path& jar) const;

 private:
  bool isLock_;
  fs::path path_;
  std::string digestAsRead_;
  NamesText contents_;
  std::string newText_;  // empty if the file stays as it is
  std::string warning_;
};

}  // namespace cxxtract
