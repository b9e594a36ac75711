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

NamesFile::NamesFile(const Options& options, const OutputFolder& folder)
    : isLock_(!options.names.empty()),
      path_(isLock_ ? fs::path(options.names) : folder.stateFolder() / "names"),
      contents_{.javaPackage = options.javaPackage} {
  if (!fs::exists(path_)) return;
  if (!fs::is_regular_file(path_)) {
    throw UserError(fmt::format("{} is not a file. Give --names another.", path_.string()));
  }
  digestAsRead_ = digestOfFile(path_);
  NamesText found;
  try {
    found = parseNames(readText(path_), path_);
  } catch (const UserError&) {
    if (isLock_) throw;
    spdlog::warn("{} is damaged, so this run cannot tell which names moved.", path_.string());
  }
  if (found.javaPackage.empty() || found.javaPackage == options.javaPackage) {
    contents_ = {std::move(found.comments), options.javaPackage, std::move(found.names)};
  } else if (isLock_) {
    throw UserError(fmt::format(
        "{} holds the names of package {}, and this binding is {}. Give each binding its own "
        "file; if the package has been renamed, delete the file or rename the package in it.",
        options.names, found.javaPackage, options.javaPackage));
  }
}

void NamesFile::prepare(const PlannedNames& names, RunRecord& record) {
  if (!names.changed.empty()) {
    if (isLock_) {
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
  if (names.all != contents_.names || digestAsRead_.empty()) {
    newText_ = printNames({contents_.comments, contents_.javaPackage, names.all});
  }
  if (isLock_) record.inputs[path_] = newText_.empty() ? digestAsRead_ : digest(newText_);
}

void NamesFile::commit(const fs::path& jar) const {
  if (!warning_.empty()) spdlog::warn(warning_);
  if (newText_.empty()) return;
  if (digestOfFile(path_) != digestAsRead_) {
    throw UserError(fmt::format("{} changed during this run. Run again.", path_.string()));
  }
  replaceFile(path_, newText_);
  // To Make and Ninja, an input that is newer than the JAR means that there is work to do.
  if (isLock_) fs::last_write_time(jar, fs::file_time_type::clock::now());
}

}  // namespace cxxtract
