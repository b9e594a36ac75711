// Work that a library does on the heap, to be timed with and without the hooks.
#pragma once

struct Cell {
  long value;
};

extern "C" {

/// Allocates and deletes 64 bytes this many times, and returns where.
Cell* newAndDelete(long times);

/// Parses 20,000 records with cJSON, and returns where the document was before it was freed.
Cell* parseAndFree(long times);

/// Returns a block of 1 GiB that has been written to.
Cell* fillLarge(long value);

Cell* freeLarge(long times);
}
