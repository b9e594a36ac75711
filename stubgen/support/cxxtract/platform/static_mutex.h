// A mutex that needs no constructor and no destructor, so that a static one works at any time.
#ifndef CXXTRACT_PLATFORM_STATIC_MUTEX_H
#define CXXTRACT_PLATFORM_STATIC_MUTEX_H

#include <mutex>

namespace cxxtract::platform {

#ifdef _WIN32

class StaticMutex {
 public:
  void lock();
  void unlock();

 private:
  void* state_ = nullptr;
};

#else

using StaticMutex = std::mutex;

#endif

}  // namespace cxxtract::platform

#endif
