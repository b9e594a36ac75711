#include "cli/output/up_to_date.h"

#include <llvm/Config/llvm-config.h>

#include <algorithm>
#include <set>

#include "cli/host/environment.h"

namespace cxxtract {
namespace {

void describe(const std::string& value, std::string& text) { text += value + '\0'; }

void describe(bool value, std::string& text) { text += value ? '1' : '0'; }

void describe(const std::vector<std::string>& values, std::string& text) {
  describe(std::to_string(values.size()), text);
  for (const std::string& value : values) {
    describe(value, text);
  }
}

/// The names by which an #include or a -l may have reached the inputs.
std::set<fs::path> namesOf(const Digests& inputs) {
  constexpr int kDeepestName = 4;
  std::set<fs::path> names;
  for (const auto& [input, unused] : inputs) {
    fs::path folder = input;
    fs::path name;
    for (int depth = 0; depth < kDeepestName && folder.has_relative_path(); ++depth) {
      name = name.empty() ? folder.filename() : folder.filename() / name;
      folder = folder.parent_path();
      names.insert(name);
    }
  }
  return names;
}

}  // namespace

Freshness::Freshness(const std::vector<Options>& targets, const Installation& installation,
                     const Jdk& jdk)
    : namesFile_(targets.front().names), searchFolders_{fs::current_path()} {
  for (const Options& options : targets) {
    for (const OptionSpec& spec : optionSpecs()) {
      if (spec.shapesOutputs) {
        std::visit([&](auto member) { describe(options.*member, settings_); }, spec.member);
      }
    }
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                             options.target.loaderPathVariable.c_str()}) {
      describe(environmentVariable(name), settings_);
    }
    describe(options.target.clangFlags(), settings_);
    for (const auto* folders : {&options.includeFolders, &options.libraryFolders}) {
      searchFolders_.insert(searchFolders_.end(), folders->begin(), folders->end());
    }
  }
  describe({LLVM_VERSION_STRING, jdk.identity, digestOfFile(installation.executable),
            digestOfFile(installation.runtimeJar)},
           settings_);
  for (const std::string& file : listFiles(installation.supportFolder)) {
    describe(digestOfFile(installation.supportFolder / file), settings_);
  }
}

std::string Freshness::keyFor(Digests inputs) const {
  inputs.erase(namesFile_);  // no search finds it
  std::string text = settings_;
  // A new file earlier on a search path takes the place of an input that has not itself changed.
  const std::set<fs::path> names = namesOf(inputs);
  for (const fs::path& folder : searchFolders_) {
    for (const fs::path& name : names) {
      if (std::error_code unreadable; fs::is_regular_file(folder / name, unreadable)) {
        describe((folder / name).string(), text);
      }
    }
  }
  return digest(text);
}

bool Freshness::isCurrent(const RunRecord& record) const {
  return record.key == keyFor(record.inputs) &&
         std::ranges::all_of(record.inputs, [](const auto& input) {
           return digestOfFile(input.first) == input.second;
         });
}

void Freshness::record(const std::set<std::string>& inputs, RunRecord& record) const {
  for (const std::string& file : inputs) {
    const std::string contents = digestOfFile(file);
    const fs::file_time_type saved = fs::last_write_time(file);
    const bool changedDuringRun = saved > start_ && saved <= fs::file_time_type::clock::now();
    record.inputs[file] = changedDuringRun ? "changed" : contents;
  }
  record.key = keyFor(record.inputs);
}

}  // namespace cxxtract
