// Keeps two runs out of one folder.
#pragma once

#include <functional>

#include "cli/host/files.h"

namespace cxxtract {

class FolderLock {
 public:
  /// Creates the folder, and calls `onWait` if another process holds it. Throws std::system_error.
  FolderLock(const fs::path& folder, const std::function<void()>& onWait);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace cxxtract
