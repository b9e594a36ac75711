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

struct Toolchain {
  const char* name;
  const char* triple;
  const char* gcc;
  const char* suffix;
  const char* standardLibrary;
  const char* clangFlags;
  const char* vectorFlags;
};

constexpr Toolchain kToolchains[] = {
    {"Linux", "x86_64-linux-gnu", "g++", ".so", "libstdc++.so",
     "-fno-plt -fcf-protection -fstack-protector-strong", "-march=x86-64-v4"},
    {"Arm", "aarch64-linux-gnu", "aarch64-linux-gnu-g++", ".so", "libstdc++.so",
     "-mbranch-protection=standard -fstack-protector-strong",
     "-march=armv8.5-a -mbranch-protection=standard -fstack-clash-protection -fpic"},
    {"Windows", "x86_64-w64-mingw32", "x86_64-w64-mingw32-g++-posix", ".dll", "libstdc++-6.dll",
     "-femulated-tls $(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++ | "
     "sed 's|.*|-isystem & -isystem &/x86_64-w64-mingw32|')",
     "-march=x86-64-v4"},
};

const Toolchain& toolchainOf(Machine machine) { return kToolchains[static_cast<int>(machine)]; }

std::string compiled(Build build, const std::string& compiler, const char* suffix = ".o") {
  const std::string file = nameOf(build) + suffix;
  built(file,
        fmt::format(R"({} -std=c++20 -w {} -c "$S/library.cc" -o {})", compiler,
                    build.machine == Machine::Windows || compiler.ends_with("-fpic") ? "" : "-fPIC",
                    file));
  return file;
}

fs::path neededLibrary(Machine machine) {
  const Toolchain& tools = toolchainOf(machine);
  const std::string file = fmt::format("needed{}{}", tools.name, tools.suffix);
  return built(file,
               fmt::format(R"({} -O2 -fPIC -shared -s "$S/needed.cc" -o {})", tools.gcc, file));
}

fs::path linked(Build build, const std::string& object, std::string flags = "") {
  const Toolchain& tools = toolchainOf(build.machine);
  if (build.machine == Machine::Windows) {
    // A DLL must name a file for each import. The reader never gets this one.
    built("absent.dll",
          fmt::format(
              R"(echo 'extern "C" void nowhereDefined() {{}}' | {} -shared -xc++ - -o absent.dll)",
              tools.gcc));
    flags += " absent.dll " + neededLibrary(build.machine).filename().native();
  }
  const std::string file = nameOf(build) + tools.suffix;
  return built(file, fmt::format("{} -shared -s {} {} -o {}", tools.gcc, object, flags, file));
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

std::string nameOf(Build build) {
  constexpr const char* kForms[] = {"Shared",      "Archive",    "Clang", "Ir",
                                    "Unoptimised", "Vectorised", "Static"};
  return std::string(toolchainOf(build.machine).name) + kForms[static_cast<int>(build.form)];
}

std::string tripleOf(Machine machine) {
  return llvm::Triple::normalize(toolchainOf(machine).triple);
}

fs::path shortSamples(Machine machine, const std::string& optimisation) {
  const Toolchain& tools = toolchainOf(machine);
  const std::string file = fmt::format("short{}{}{}", tools.name, optimisation, tools.suffix);
  return built(file, fmt::format(R"({} {} -fPIC -shared -s "$S/short.cc" -o {})", tools.gcc,
                                 optimisation, file));
}

fs::path sampleLibrary(Build build) {
  const Toolchain& tools = toolchainOf(build.machine);
  const std::string gcc = tools.gcc;
  const std::string clang =
      fmt::format("clang++ --target={} -O2 {}", tools.triple, tools.clangFlags);
  const auto optimised = [&] { return compiled({build.machine}, gcc + " -O2"); };
  switch (build.form) {
    case SampleForm::Shared:
      return linked(build, optimised());
    case SampleForm::Archive:
      return built(nameOf(build) + ".a",
                   fmt::format("{0}-ar rc {1}.a {2} && {0}-strip --strip-unneeded {1}.a",
                               tools.triple, nameOf(build), optimised()));
    case SampleForm::Clang:
      return linked(build, compiled(build, clang),
                    build.machine == Machine::Windows ? ""
                                                      : "-fuse-ld=lld -B" CXXTRACT_LLVM_BIN
                                                        " -Wl,-z,pack-relative-relocs");
    case SampleForm::Ir:
      return sampleFolder() / compiled(build, clang + " -fno-stack-protector -emit-llvm", ".bc");
    case SampleForm::Unoptimised:
      return linked(build, compiled(build, gcc + " -O0"));
    case SampleForm::Vectorised:
      return linked(build, compiled(build, gcc + " -O3 " + tools.vectorFlags));
    default:
      return linked(build, optimised(), "-static-libstdc++ -static-libgcc");
  }
}

std::unique_ptr<CodeReader> readerOf(Machine machine, const fs::path& library) {
  const Toolchain& tools = toolchainOf(machine);
  auto reader = std::make_unique<CodeReader>(tripleOf(machine));
  if (library.extension() == ".bc") {
    addIr(*reader, bytesOf(library));
  } else {
    reader->add({library});
  }
  reader->add({neededLibrary(machine)});
  const std::string standard = fmt::format("{}/{}", tools.name, tools.standardLibrary);
  reader->add({built(standard, fmt::format("mkdir {} && ln -s $({} -print-file-name={}) {}",
                                           tools.name, tools.gcc, tools.standardLibrary, standard)),
               true});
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

void addVirtualCall(CodeReader& reader, Machine machine, const std::string& name, int index) {
  addIr(reader, fmt::format(R"(
    target triple = "{}"
    define void @{}(ptr %self, ptr %item) {{
      %vtable = load ptr, ptr %self
      %slot = getelementptr ptr, ptr %vtable, i64 {}
      %function = load ptr, ptr %slot
      call void %function(ptr %self, ptr %item)
      ret void
    }})",
                            tripleOf(machine), name, index));
}

}  // namespace cxxtract
