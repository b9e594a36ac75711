// Builds the libraries in samples/, each form once, and reads them.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "reader/reader.h"

namespace cxxtract {

enum class Machine : std::uint8_t { Linux, Arm, Windows };

/// `Static` has the C++ runtime linked in.
enum class SampleForm : std::uint8_t {
  Shared,
  Archive,
  Clang,
  Ir,
  Unoptimised,
  Vectorised,
  Static
};

struct Build {
  Machine machine = Machine::Linux;
  SampleForm form = SampleForm::Shared;
};

inline constexpr Machine kMachines[] = {Machine::Linux, Machine::Arm, Machine::Windows};

std::string nameOf(Build build);
std::string tripleOf(Machine machine);

const std::filesystem::path& sampleFolder();
std::filesystem::path sampleLibrary(Build build);

/// The library of short.cc, as GCC makes it with this flag.
std::filesystem::path shortSamples(Machine machine, const std::string& optimisation);

/// With the library that the samples need, and the standard one.
std::unique_ptr<CodeReader> readerOf(Machine machine, const std::filesystem::path& library);

/// The sample functions whose names have this first word.
std::vector<std::string> samplesNamed(const std::string& word);

/// Of a sample, whose operands are a box, an item and a number.
CodeQuestion sampleQuestion(const std::string& name);

/// Adds a stub that calls the function at this index of its first argument's vtable.
void addVirtualCall(CodeReader& reader, Machine machine, const std::string& name, int index);

std::string bytesOf(const std::filesystem::path& file);

}  // namespace cxxtract
