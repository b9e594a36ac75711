// Chooses LLVM's libc++ in place of GCC's libstdc++. Their classes have the same names in a header,
// and different layouts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stubgen/platform/binary.h"
#include "stubgen/platform/link_options.h"

namespace cxxtract {

inline constexpr const char* kLibcxxFlag = "-stdlib=libc++";

bool usesLibcxx(const Target& target);

/// Whether the user's flags name it.
bool asksForLibcxx(const LinkOptions& options);

/// One of the user's libraries that was built with it, if the flags leave the choice open. Throws
/// if the libraries contradict the flags, or each other.
std::optional<std::filesystem::path> libraryWithLibcxx(const LinkOptions& options,
                                                       const std::vector<const Binary*>& binaries);

/// `cause` is the flag or the library, for the message if libc++ is not installed.
LinkOptions withLibcxx(LinkOptions options, const std::string& cause);

/// With which Clang finds its headers and no others. Empty for a target that does not use it.
std::vector<std::string> libcxxFlags(const Target& target);

}  // namespace cxxtract
