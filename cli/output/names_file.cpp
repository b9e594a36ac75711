#include "cli/output/names_file.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "cli/host/signals.h"
#include "model/basics.h"

namespace cxxtract {
namespace {

std::string listOf(const std::vector<NameChange>& changes) {
  std::string list;
  for (const NameChange& change : changes) {
    list += fmt::format("\n  {} was {}, and now reaches {}", change.java, change.was, change.now);
  }
  return list;
}

std::string listOfRemoved(const PlannedNames& names) {
  std::string list;
  for (const std::string& java : names.removed) {
    list += fmt::format("\n  {} was {}", java, names.all.at(java).cpp);
  }
  return list;
}

/// A run that is killed leaves the old text or the new.
void replaceFile(const fs::path& path, const std::string& text) {
  const fs::path draft = fmt::format("{}.{}.new", path.string(), getpid());
  const Uninterrupted uninterrupted;
  writeFile(draft, text);
  fs::rename(draft, path);
}

}  // namespace

NamesFile::NamesFile(const Options& options, const RunRecord& lastRun)
    : path_(options.names), contents_{.javaPackage = options.javaPackage} {
  NamesText found;
  if (!isLock()) {
    try {
      found = parseNames(lastRun.names, "");
    } catch (const UserError&) {
      spdlog::warn(
          "the record of the last run is damaged, so this one cannot tell which names moved.");
    }
  } else if (fs::is_regular_file(path_)) {
    digestAsRead_ = digestOfFile(path_);
    found = parseNames(readText(path_), path_);
  } else if (fs::exists(path_)) {
    throw UserError(fmt::format("{} is not a file. Give --names another.", path_.string()));
  }
  if (found.javaPackage.empty() || found.javaPackage == options.javaPackage) {
    contents_ = {std::move(found.comments), options.javaPackage, std::move(found.names)};
  } else if (isLock()) {
    throw UserError(fmt::format(
        "{} holds the names of package {}, and this binding is {}. Give each binding its own "
        "file; if the package has been renamed, delete the file or rename the package in it.",
        options.names, found.javaPackage, options.javaPackage));
  }
}

void NamesFile::prepare(const PlannedNames& names, RunRecord& record) {
  if (!names.changed.empty()) {
    if (isLock()) {
      throw UserError(
          fmt::format("these Java names cannot keep their meaning. Check the code that uses them, "
                      "and then delete their lines from {}.{}",
                      path_.string(), listOf(names.changed)));
    }
    warning_ =
        "these Java names have changed their meaning since the last run. --names FILE "
        "would keep them." +
        listOf(names.changed);
  } else if (!names.removed.empty()) {
    warning_ = fmt::format("these Java names are gone. {} keeps them from any other use.{}",
                           path_.string(), listOfRemoved(names));
  }
  record.names = printNames({contents_.comments, contents_.javaPackage, names.all});
  if (!isLock()) return;
  if (names.all != contents_.names || digestAsRead_.empty()) newText_ = record.names;
  record.inputs[path_] = newText_.empty() ? digestAsRead_ : digest(newText_);
}

void NamesFile::commit(const fs::path& jar) const {
  if (!warning_.empty()) spdlog::warn(warning_);
  if (newText_.empty()) return;
  if (digestOfFile(path_) != digestAsRead_) {
    throw UserError(fmt::format("{} changed during this run. Run again.", path_.string()));
  }
  replaceFile(path_, newText_);
  // To Make and Ninja, an input that is newer than the JAR means that there is work to do.
  fs::last_write_time(jar, fs::file_time_type::clock::now());
}

}  // namespace cxxtract
