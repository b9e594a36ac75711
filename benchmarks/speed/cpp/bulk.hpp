// Functions that do no work of their own, so that a row times only the crossing of their data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

int lastOfBuffer(const void* data, std::size_t size);
int lastOfVector(const std::vector<std::uint8_t>& bytes);
const std::vector<std::uint8_t>& mebibyte();
