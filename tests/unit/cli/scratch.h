// What the command's tests share.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <string>

#include "cli/host/files.h"
#include "model/basics.h"

namespace cxxtract {

/// Runs each test in a new, empty current folder.
class InScratchFolder : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "cxxtract-test-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
    fs::current_path(folder_);
  }

  void TearDown() override {
    fs::current_path(previous_);
    fs::remove_all(folder_);
  }

 private:
  fs::path previous_ = fs::current_path();
  fs::path folder_;
};

inline auto refusesWith(const std::string& fragment) {
  return testing::ThrowsMessage<UserError>(testing::HasSubstr(fragment));
}

}  // namespace cxxtract
