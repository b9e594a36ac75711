// The words from which it is guessed that a call ends an object, or a keep.
#pragma once

#include <array>
#include <utility>

#include "contracts/words/words.h"

namespace cxxtract::words {

inline constexpr WordList kDestroys{"delete", "destroy", "free"};
inline constexpr WordList kMayOnlyUnlink{"delete"};
/// These count only where the code is seen to free.
inline constexpr WordList kGivesUp{"cleanup", "close",    "deallocate", "delete",  "destroy",
                                   "dispose", "finalize", "free",       "release", "unref"};
/// A function that speaks of an end, and does not bring it about.
inline constexpr WordList kNoDeeds{"add",   "after",    "before",   "can",    "defer",
                                   "is",    "later",    "mark",     "notify", "on",
                                   "queue", "register", "schedule", "set"};
inline constexpr WordList kMakes{"acquire", "add", "alloc", "create", "make", "new", "spawn"};
inline constexpr WordList kMakesAnother{"clone", "duplicate"};
/// A method with no parameters through which an object may delete itself.
inline constexpr WordList kEndsItself{"destroy", "dispose", "release"};
inline constexpr WordList kCountsReferences{"acquire", "addref", "decref", "grab",     "hold",
                                            "incref",  "keep",   "ref",    "refcount", "reference",
                                            "refs",    "retain", "share",  "unref"};

/// What a container calls anything in it.
inline constexpr WordList kParts{"child", "element", "entry", "item", "node", "object"};
inline constexpr WordList kIrregularPlurals{"children"};
inline constexpr WordList kVariantSuffixes{"ex", "r", "v2"};
inline constexpr WordList kTypeSuffixes{"h", "handle", "impl",   "p", "ptr",
                                        "s", "st",     "struct", "t"};

inline constexpr auto kOpposites = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"add", "remove"},
    {"append", "remove"},
    {"attach", "detach"},
    {"connect", "disconnect"},
    {"insert", "erase"},
    {"insert", "remove"},
    {"install", "remove"},
    {"install", "uninstall"},
    {"register", "deregister"},
    {"register", "unregister"},
    {"subscribe", "unsubscribe"},
    {"track", "untrack"},
    {"watch", "unwatch"},
});

}  // namespace cxxtract::words
