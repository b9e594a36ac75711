#include "cli/host/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace cxxtract {

FolderLock::FolderLock(const fs::path& folder, const std::function<void()>& onWait) {
  // The run that held the lock removes the folder if it made it and then failed.
  for (struct stat status{}; status.st_nlink == 0; fstat(descriptor_, &status)) {
    close(descriptor_);
    fs::create_directories(folder);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0) {
      throw std::system_error(errno, std::generic_category());
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      onWait();
      flock(descriptor_, LOCK_EX);
    }
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace cxxtract
