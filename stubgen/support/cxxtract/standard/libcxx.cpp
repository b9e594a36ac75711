// Debian 12 pairs the headers of libc++ 22 with the library of libc++ 19, which lacks a function
// that every hash of a string calls. This is what that function does.
#include <version>

#if _LIBCPP_VERSION >= 210000 && _LIBCPP_VERSION < 230000 && _LIBCPP_AVAILABILITY_HAS_HASH_MEMORY

#include <functional>

_LIBCPP_BEGIN_NAMESPACE_STD

[[gnu::weak]] size_t __hash_memory(_LIBCPP_NOESCAPE const void* bytes, size_t size) noexcept {
  return __murmur2_or_cityhash<size_t>()(bytes, size);
}

_LIBCPP_END_NAMESPACE_STD

#endif
