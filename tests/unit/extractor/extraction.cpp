#include "tests/unit/extractor/extraction.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace cxxtract {

void Extraction::SetUp() {
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("extractor", path));
  folder = path.str().str();
  options.target = linuxX64Target(CXXTRACT_CLANG_RESOURCES);
  options.note = [this](const std::string& note) { notes.push_back(note); };
}

void Extraction::TearDown() { std::filesystem::remove_all(folder); }

std::string Extraction::write(const std::string& name, const std::string& text) {
  const std::filesystem::path path = folder / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << text;
  return path;
}

void Extraction::parse(const std::string& text, const std::string& name) {
  options.headers = {write(name, text)};
  api = extract(options);
}

std::string Extraction::failure(const std::string& text, const std::string& name) {
  try {
    parse(text, name);
  } catch (const UserError& error) {
    return error.what();
  }
  return "no error";
}

void Extraction::expectSpellingsCompile() {
  const bool isCxx = api.compilation.language == Language::Cxx;
  std::string text = "#include \"" + api.compilation.headers.at(0) + "\"\n";
  text += api.compilation.epilogue;
  for (const std::string& macro : api.shadowingMacros) text += "#undef " + macro + "\n";
  if (isCxx) text += "template <class> struct Holder;\n";
  int index = 0;
  for (const Type& type : api.types) {
    text += isCxx ? fmt::format("typedef Holder< {} > t{};\n", type.spelling, ++index)
                  : fmt::format("typedef __typeof__({})* t{};\n", type.spelling, ++index);
    if (type.size > 0 && !type.isReference()) {
      text += fmt::format("typedef char s{}[sizeof({}) == {} ? 1 : -1];\n", index, type.spelling,
                          type.size);
    }
  }
  const std::string source = write(isCxx ? "check.cpp" : "check.c", text);
  for (const char* name : {CXXTRACT_LLVM_BIN "/clang", "gcc"}) {
    const auto compiler = llvm::sys::findProgramByName(name);
    ASSERT_TRUE(compiler) << name;
    std::vector<llvm::StringRef> command = {*compiler, "-fsyntax-only", "-w", source};
    command.insert(command.end(), api.compilation.flags.begin(), api.compilation.flags.end());
    EXPECT_EQ(llvm::sys::ExecuteAndWait(*compiler, command), 0) << name;
  }
}

Strings Extraction::signatures(const std::string& glob) const {
  Strings result;
  for (const Function& each : api.functions) {
    if (!each.skip && !each.isImplicit && matchesGlob(glob, each.qualifiedName)) {
      result.push_back(each.signature);
    }
  }
  return result;
}

}  // namespace cxxtract
