// The words from which it is guessed who keeps what.
#pragma once

#include "contracts/words/words.h"

namespace cxxtract::words {

// What a function does with its arguments.
inline constexpr WordList kSets{"assign", "init", "initialize", "reset", "set"};
inline constexpr WordList kSetsOption{"set", "setattr", "setopt", "setoption", "setparam"};
inline constexpr WordList kBinds{"bind", "install", "use", "with"};
inline constexpr WordList kDrops{"delete", "destroy", "detach", "disconnect", "erase",
                                 "free",   "release", "remove", "unregister", "unsubscribe"};
inline constexpr WordList kFinds{"find", "lookup"};
inline constexpr WordList kOpens{"begin", "enter", "open", "start"};
inline constexpr WordList kAdds{"add",     "adopt",    "append",    "attach", "connect",
                                "declare", "define",   "enqueue",   "insert", "prepend",
                                "push",    "register", "subscribe", "track",  "watch"};

/// A function that works through one input at a time.
inline constexpr WordList kProcesses{"compare", "compile", "decode", "eval",   "exec",  "execute",
                                     "find",    "format",  "get",    "lookup", "match", "parse",
                                     "prepare", "print",   "query",  "scan",   "search"};

/// A function, or its callback, that finishes after it has returned.
inline constexpr WordList kFinishesLater{"async",      "complete", "completed",
                                         "completion", "done",     "finished"};

/// An object that the receiver puts itself into.
inline constexpr WordList kParents{"owner", "parent"};

// A free function that stores its first argument, and does not work on it.
inline constexpr WordList kRegisters{"install", "register", "subscribe"};
inline constexpr WordList kMayRegister{"add", "attach", "push", "set", "use"};
inline constexpr WordList kProcessWide{"current", "default", "global"};

/// A flag that says how a value is to be held.
inline constexpr WordList kHoldingFlags{"copy", "own", "owned", "ownership", "owns", "static"};

/// A method whose result points into its receiver.
inline constexpr WordList kViews{"view"};

// Classes.
inline constexpr WordList kPointerClasses{"ptr"};
inline constexpr WordList kCallableReferences{"ref", "view"};
inline constexpr WordList kObservingPointers{"guarded", "observer", "tracking", "weak"};
inline constexpr std::string_view kStringSuffix = "string";

// A function that goes on using data where it lies.
inline constexpr std::string_view kNoCopy = "nocopy";
inline constexpr WordList kRaw{"raw"};
inline constexpr WordList kOpen{"open"};
inline constexpr WordList kBuffers{"buf", "buffer"};
inline constexpr WordList kOpensBuffer{"open", "source"};
inline constexpr WordList kInMemory{"inplace", "map", "mem", "memory", "mmap", "raw"};
inline constexpr WordList kOpensMemory{"create", "inplace", "map", "mmap",
                                       "new",    "open",    "raw", "source"};

// A function that is done with its data when it returns.
inline constexpr WordList kCopies{"add", "append", "copy", "get", "put", "save", "send", "to"};
inline constexpr WordList kConsumes{"decode", "parse", "read", "write"};

/// Default arguments.
inline constexpr WordList kNulls{"0", "NULL", "nullptr"};

}  // namespace cxxtract::words
