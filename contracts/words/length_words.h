// The words from which lengths and bounds are guessed.
#pragma once

#include "contracts/words/words.h"

namespace cxxtract::words {

// A parameter that is a length.
inline constexpr WordList kLengths{
    "argc",     "byte",  "bytes",  "capacity", "cb",     "cch",    "chars", "cnt",   "count",
    "elements", "elems", "l",      "len",      "length", "n",      "nb",    "nbyte", "nbytes",
    "nchars",   "nelem", "nitems", "nmemb",    "num",    "number", "size",  "sz"};
inline constexpr WordList kLengthSuffixes{"len", "size"};
inline constexpr WordList kLengthFillers{"array", "buf", "buffer", "data", "i",     "in", "max",
                                         "of",    "p",   "str",    "the",  "total", "u"};
inline constexpr WordList kOrdinals{"num", "number"};
inline constexpr WordList kLimits{"max"};
inline constexpr WordList kSizes{"size"};
inline constexpr WordList kLeadingCounts{"argc"};
inline constexpr WordList kSampleCounts{"frames", "items", "samples"};
inline constexpr WordList kStructCounts{"count", "n", "num"};
inline constexpr WordList kMultipliers{"count", "n", "nitems", "nmemb"};
inline constexpr WordList kTextLengths{"byte", "len", "length", "nbyte", "nbytes"};
inline constexpr WordList kOutLengths{"l", "len", "length"};
inline constexpr WordList kOfResults{"out", "output", "pi", "pn", "result", "ret"};
inline constexpr WordList kTerminatedLengths{"nts", "terminated"};
inline constexpr WordList kBareCounts{"n"};

// A parameter that has one.
inline constexpr WordList kData{"buf", "buffer", "data", "ptr"};
inline constexpr WordList kStructArrays{"array", "out"};
inline constexpr WordList kSizedTexts{"buf", "buffer", "bytes",  "chars", "d", "data",
                                      "in",  "input",  "p",      "ptr",   "s", "source",
                                      "src", "str",    "string", "text"};
inline constexpr WordList kOperandArrays{"dest", "dst",    "from", "in",    "input",  "left", "lhs",
                                         "out",  "output", "rhs",  "right", "source", "src",  "to"};

// A parameter that has none.
inline constexpr WordList kContexts{"arg",    "context", "ctx",     "handle",
                                    "opaque", "user",    "userdata"};
inline constexpr WordList kTerminatedTexts{"file",  "filename", "fmt",   "format",
                                           "label", "path",     "title", "url"};
inline constexpr WordList kNames{"name"};

// A function whose unnamed number is the length of its text, and one whose number is a new size.
inline constexpr WordList kTakesSizedText{"append", "blob", "bytes", "text", "text16", "write"};
inline constexpr WordList kReallocates{"realloc", "realloc64", "reallocate"};

// A function whose `n` is a position.
inline constexpr WordList kCountsPlaces{"nth"};

// The two ends of a range.
inline constexpr WordList kRangeBegins{"beg", "begin", "first", "start"};
inline constexpr WordList kRangeEnds{"end", "finish", "last"};
inline constexpr WordList kAlsoNames{"first", "last"};
inline constexpr WordList kBareBegins{"b"};
inline constexpr WordList kBareEnds{"e"};
inline constexpr WordList kEndsOfAnything{"end"};
inline constexpr WordList kNoRangeEnds{"key", "name", "tag"};

// Members that count, the likeliest first.
inline constexpr WordList kSizeMethods{"size", "length", "len", "getSize"};
inline constexpr WordList kCapacityMethods{"capacity"};
inline constexpr WordList kTrailingArrayCounts{"count", "length", "len", "size", "n", "num"};
inline constexpr WordList kTextBufferSizes{"length", "len"};

// Methods.
inline constexpr WordList kContents{"begin", "buffer", "data", "ptr"};
inline constexpr WordList kContentsFillers{"const", "get", "raw"};
inline constexpr WordList kWholeBuffers{"buffer"};
inline constexpr WordList kCommits{"commit"};
inline constexpr WordList kSetsSizeVerbs{"set"};
inline constexpr WordList kSetsSizeNouns{"length", "size"};
inline constexpr WordList kOfTensors{"bytes", "dtype", "element", "itemsize", "nbytes", "shape"};

// Fields.
inline constexpr WordList kMemberPrefixes{"m"};
inline constexpr WordList kPointerPrefixes{"m", "p", "pp"};
inline constexpr WordList kCountFields{"count", "len", "length", "m", "n", "nb", "num", "size"};
inline constexpr WordList kByteCounts{"len", "length", "size"};
inline constexpr WordList kPaddings{"dummy", "pad", "padding", "reserved", "spare", "unused"};
inline constexpr WordList kSingularEndings{"ss", "us"};

}  // namespace cxxtract::words
