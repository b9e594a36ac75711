// A folder of headers, and what the extractor finds in them.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "extractor/extractor.h"
#include "model/report.h"

namespace cxxtract {

using Strings = std::vector<std::string>;

class Extraction : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Gives the file's absolute path.
  std::string write(const std::string& name, const std::string& text);
  void parse(const std::string& text, const std::string& name = "lib.hpp");
  /// The message of the UserError that parsing gives.
  std::string failure(const std::string& text, const std::string& name = "lib.hpp");
  /// Compiles the spelling of every type after the headers, with Clang and with GCC.
  void expectSpellingsCompile();

  /// The one declaration of that qualified name; throws unless there is exactly one.
  template <class Each>
  static const Each& only(const std::deque<Each>& all, const std::string& name) {
    const auto isIt = [&](const Each& each) { return each.qualifiedName == name; };
    const auto count = std::ranges::count_if(all, isIt);
    if (count != 1) throw std::runtime_error(std::to_string(count) + " are named " + name);
    return *std::ranges::find_if(all, isIt);
  }
  const Record& record(const std::string& name) { return only(api.records, name); }
  const Function& function(const std::string& name) { return only(api.functions, name); }
  const Variable& variable(const std::string& name) { return only(api.variables, name); }
  const Field& field(const std::string& name) { return only(api.fields, name); }
  std::string leftoverReason(const std::string& name) { return reason(only(api.leftovers, name)); }
  static std::string reason(const Declaration& declaration) {
    return declaration.skip ? std::string(wordFor(declaration.skip->reason)) : "";
  }
  /// Of the functions that match the glob, are not skipped, and are not the compiler's.
  [[nodiscard]] Strings signatures(const std::string& glob) const;

  std::filesystem::path folder;
  ExtractOptions options;
  Strings notes;
  Api api;
};

}  // namespace cxxtract
