#include "tests/unit/reader/samples.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <cstdlib>

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
  TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "cxxtract-reader-XXXXXX";
    path = mkdtemp(pattern.data());
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

/// The command sees the samples' folder as $S.
fs::path built(const std::string& file, const std::string& command) {
  if (!fs::exists(sampleFolder() / file)) {
    const std::string line =
        fmt::format("cd '{}' && S='{}' && PATH=$PATH:{} && {}", sampleFolder().native(),
                    CXXTRACT_SAMPLES, CXXTRACT_LLVM_BIN, command);
    // NOLINTNEXTLINE(bugprone-command-processor): the tests write shell lines.
    EXPECT_EQ(std::system(line.c_str()), 0) << command;
  }
  return sampleFolder() / file;
}

fs::path compiled(const std::string& file, const std::string& compiler) {
  return built(file,
               fmt::format(R"({} -std=c++20 -w -fPIC "$S/library.cc" -o {})", compiler, file));
}

void addIr(CodeReader& reader, const std::string& text) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const auto module = llvm::parseIR({text, "sample"}, problem, context);
  ASSERT_NE(module, nullptr) << problem.getMessage().str();
  reader.add(LiftedModule(*module));
}

}  // namespace

const fs::path& sampleFolder() {
  static const TemporaryFolder kFolder;
  return kFolder.path;
}

std::string bytesOf(const fs::path& file) {
  return (*llvm::MemoryBuffer::getFile(file.native()))->getBuffer().str();
}

fs::path sampleLibrary(SampleForm form) {
  const auto object = [] { return compiled("library.o", "g++ -O2 -c"); };
  switch (form) {
    case SampleForm::Shared:
      object();
      return built("gcc.so", "g++ -shared -s library.o -o gcc.so");
    case SampleForm::Archive:
      object();
      return built("gcc.a", "ar rc gcc.a library.o && strip --strip-unneeded gcc.a");
    case SampleForm::Clang:
      return compiled("clang.so",
                      "clang++ -O2 -fno-plt -fcf-protection -fstack-protector-strong -shared -s "
                      "-fuse-ld=lld -Wl,-z,pack-relative-relocs");
    case SampleForm::Ir:
      return compiled("library.bc", "clang++ -O2 -emit-llvm -c");
    case SampleForm::Unoptimised:
      return compiled("plain.so", "g++ -O0 -shared -s");
    default:
      return compiled("wide.so", "g++ -O3 -march=x86-64-v4 -shared -s");
  }
}

std::unique_ptr<CodeReader> readerOf(const fs::path& library) {
  auto reader = std::make_unique<CodeReader>();
  if (library.extension() == ".bc") {
    addIr(*reader, bytesOf(library));
  } else {
    reader->add({library});
  }
  reader->add({built("needed.so", R"(g++ -O2 -fPIC -shared -s "$S/needed.cc" -o needed.so)")});
  reader->add(
      {built("standard.so", "ln -s $(g++ -print-file-name=libstdc++.so) standard.so"), true});
  return reader;
}

std::vector<std::string> samplesNamed(const std::string& word) {
  const std::string source = bytesOf(fs::path(CXXTRACT_SAMPLES) / "library.cc");
  std::vector<std::string> names;
  for (const llvm::StringRef line : llvm::split(source, '\n')) {
    const auto [head, operands] = line.split('(');
    const llvm::StringRef name = head.rsplit(' ').second;
    if (head.starts_with("CASE ") && operands.starts_with("OPERANDS") &&
        name.starts_with(word + "_")) {
      names.push_back(name.str());
    }
  }
  EXPECT_FALSE(names.empty()) << word;
  return names;
}

CodeQuestion sampleQuestion(const std::string& name) {
  using enum CodeQuestion::Operand;
  return {
      {Pointer, Pointer, Integer},
      name.starts_with("fresh_") || name.starts_with("shared_") || name.starts_with("returns_")};
}

void addVirtualCall(CodeReader& reader, const std::string& name, int index) {
  addIr(reader, fmt::format(R"(
    define void @{}(ptr %self, ptr %item) {{
      %vtable = load ptr, ptr %self
      %slot = getelementptr ptr, ptr %vtable, i64 {}
      %function = load ptr, ptr %slot
      call void %function(ptr %self, ptr %item)
      ret void
    }})",
                            name, index));
}

}  // namespace cxxtract
