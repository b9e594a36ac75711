// Builds, loads and calls a stub library in a temporary folder.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "stubgen/stub_builder.h"

namespace cxxtract {

class Workbench : public testing::Test {
 protected:
  Workbench();
  ~Workbench() override;

  std::filesystem::path write(const std::string& name, const std::string& text);
  void header(const std::string& text, Language language = Language::Cxx);

  /// Runs a shell command in the folder, with LLVM's programs on the path. Gives what it printed.
  std::string shell(const std::string& command);

  /// Adds a stub with the parameters `void* p, void* q, cxxtract_slot n`.
  Piece& stub(const std::string& name, const std::string& body);
  Piece& declaration(const std::string& name, const std::string& code);

  /// Enough stubs that those before and after them fall into different shards.
  void fillShard();

  bool probe();

  /// Probes, drops what failed as a plan would, and links.
  std::filesystem::path link();
  void load(const std::filesystem::path& library);
  void* find(const std::string& symbol);
  int64_t call(const std::string& name, int64_t n = 0);

  [[nodiscard]] std::vector<std::string> failures() const;

  std::filesystem::path folder;
  LinkOptions options;
  Compilation compilation;
  StubSet stubs;
  Facts facts;
  std::unique_ptr<StubBuilder> builder;

 private:
  void* handle_ = nullptr;
};

}  // namespace cxxtract
