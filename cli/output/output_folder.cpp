#include "cli/output/output_folder.h"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/host/signals.h"
#include "model/basics.h"

namespace cxxtract {
namespace {

constexpr const char* kRecordFile = "run.json";

/// Removes `folder` and its parents while they are empty, up to but not including `limit`.
void removeEmptyFolders(fs::path folder, const fs::path& limit) {
  while (folder != limit && rmdir(folder.c_str()) == 0) {
    folder = folder.parent_path();
  }
}

bool isInside(const std::string& relative) {
  const fs::path path = fs::path(relative).lexically_normal();
  return path.is_relative() && !path.empty() && *path.begin() != "..";
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& path) {
  try {
    path_ = (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
    if (!llvm::json::isUTF8(path_.native())) {
      throw UserError(fmt::format(
          "Java cannot open {}, since that path is not UTF-8. Choose another with --output.",
          path_.string()));
    }
    state_ = path_ / ".cxxtract";
    outermostCreated_ = state_;
    while (!fs::exists(outermostCreated_.parent_path())) {
      outermostCreated_ = outermostCreated_.parent_path();
    }
    lock_.emplace(
        state_, [&] { spdlog::info("Waiting for another run that writes to {}", path_.string()); });
    removeWorkFolders();
    fs::create_directories(stagingFolder());
  } catch (const std::system_error& error) {
    throw UserError(
        fmt::format("cannot write to the output folder {}: {}. Choose another with --output.",
                    path.string(), error.code().message()));
  }
  readRecord();
}

OutputFolder::~OutputFolder() {
  removeWorkFolders();
  removeEmptyFolders(state_, outermostCreated_.parent_path());
}

// Each run has its own, since the javac of a killed one may still be writing.
fs::path OutputFolder::workFolder() const { return state_ / "work" / std::to_string(getpid()); }

void OutputFolder::removeWorkFolders() const {
  std::error_code ignored;
  fs::remove_all(workFolder().parent_path(), ignored);
}

fs::path OutputFolder::stagingFolder() const { return workFolder() / "outputs"; }

void OutputFolder::readRecord() {
  if (!fs::exists(state_ / kRecordFile)) {
    return;
  }
  try {
    const auto json = nlohmann::json::parse(readFile(state_ / kRecordFile));
    lastRun_ = {json.at("key"),     json.at("inputs"),  json.at("outputs"),
                json.at("summary"), json.at("warning"), json.value("names", "")};
    pending_ = json.at("pending");
  } catch (const nlohmann::json::exception&) {
    spdlog::warn("{} is damaged, so earlier outputs count as your own files.",
                 (state_ / kRecordFile).string());
  }
  for (Digests* files : {&lastRun_.outputs, &pending_}) {
    std::erase_if(*files, [](const auto& file) { return !isInside(file.first); });
  }
}

void OutputFolder::writeRecord(const RunRecord& record, const Digests& pending) const {
  const nlohmann::json json{{"key", record.key},         {"inputs", record.inputs},
                            {"outputs", record.outputs}, {"summary", record.summary},
                            {"warning", record.warning}, {"pending", pending},
                            {"names", record.names}};
  writeFile(workFolder() / kRecordFile,
            json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  fs::rename(workFolder() / kRecordFile, state_ / kRecordFile);
}

bool OutputFolder::hasOutput(const fs::path& file) const {
  return lastRun_.outputs.contains(file.lexically_relative(path_));
}

bool OutputFolder::outputsAreIntact() const {
  return pending_.empty() && std::ranges::all_of(lastRun_.outputs, [&](const auto& output) {
           return isUnchangedOutput(output.first);
         });
}

bool OutputFolder::isUnchangedOutput(const std::string& file) const {
  const std::string actual = digestOfFile(path_ / file);
  return std::ranges::any_of(std::array{&lastRun_.outputs, &pending_}, [&](const Digests* files) {
    const auto recorded = files->find(file);
    return recorded != files->end() && recorded->second == actual;
  });
}

void OutputFolder::checkWayIsFree(const std::string& file, const std::string& newDigest) const {
  const auto refuse = [](const fs::path& obstacle, const char* reason) {
    throw UserError(fmt::format(
        "{} {}, so cxxtract will not replace it. Move it away, or choose another folder with "
        "--output.",
        obstacle.string(), reason));
  };
  const fs::path target = path_ / file;
  for (fs::path folder = target.parent_path(); folder != path_; folder = folder.parent_path()) {
    if (fs::exists(fs::symlink_status(folder)) && !fs::is_directory(folder)) {
      refuse(folder, "is not a folder");
    }
  }
  if (!fs::exists(fs::symlink_status(target)) || digestOfFile(target) == newDigest ||
      isUnchangedOutput(file)) {
    return;
  }
  if (!lastRun_.outputs.contains(file) || fs::is_directory(target)) {
    refuse(target, "is not an earlier output");
  }
  // A changed source is someone's work, whereas a changed binary is damaged.
  if (!file.ends_with(".jar") && !file.ends_with(".so") && !file.ends_with(".dll")) {
    refuse(target, "was edited after the last run");
  }
}

void OutputFolder::removeStale(const Digests& current) const {
  for (const Digests* files : {&lastRun_.outputs, &pending_}) {
    for (const auto& [file, unused] : *files) {
      if (current.contains(file) || !fs::exists(path_ / file)) {
        continue;
      }
      if (isUnchangedOutput(file)) {
        if (file.ends_with(".jar") && !fs::path(file).has_parent_path()) {
          spdlog::warn("this run replaces {}. To keep two bindings, give each its own --output.",
                       file);
        }
        fs::remove(path_ / file);
        removeEmptyFolders((path_ / file).parent_path(), path_);
      } else {
        spdlog::warn("{} is no longer an output, but stays because it was edited.",
                     (path_ / file).string());
      }
    }
  }
}

void OutputFolder::commit(RunRecord& record) {
  for (const std::string& file : listFiles(stagingFolder())) {
    record.outputs[file] = digestOfFile(stagingFolder() / file);
    checkWayIsFree(file, record.outputs[file]);
  }

  const Uninterrupted uninterrupted;
  // After a kill from here on, the next run still knows every file here for an output.
  RunRecord old{.outputs = lastRun_.outputs, .names = lastRun_.names};
  for (const auto& [file, pendingDigest] : pending_) {
    if (digestOfFile(path_ / file) == pendingDigest) {
      old.outputs[file] = pendingDigest;
    }
  }
  writeRecord(old, record.outputs);
  for (const auto& [file, unused] : record.outputs) {
    fs::create_directories((path_ / file).parent_path());
  }
  for (const auto& [file, newDigest] : record.outputs) {
    // What has not changed keeps its date, which spares the builds that depend on it.
    if (digestOfFile(path_ / file) != newDigest) {
      fs::rename(stagingFolder() / file, path_ / file);
    }
  }
  removeStale(record.outputs);
  writeRecord(record, {});
}

}  // namespace cxxtract
