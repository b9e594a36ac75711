// Reads the tables of a PE image, none of which is trusted to lie within the file.
#pragma once

#include "reader/files/loading.h"

namespace cxxtract::reader {

/// As many as there are up to the end of the segment. `Record` is one of LLVM's unaligned types.
template <class Record>
llvm::ArrayRef<Record> recordsFrom(const Image& image, Address start) {
  static_assert(alignof(Record) == 1);
  const llvm::ArrayRef<std::uint8_t> bytes = image.bytesAt(start);
  return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

template <class Record>
llvm::ArrayRef<Record> recordsAt(const Image& image, Address start, size_t count) {
  const llvm::ArrayRef<Record> records = recordsFrom<Record>(image, start);
  if (records.size() < count) {
    throw Damaged();
  }
  return records.take_front(count);
}

template <class Record>
const Record& recordAt(const Image& image, Address start) {
  return recordsAt<Record>(image, start, 1).front();
}

}  // namespace cxxtract::reader
