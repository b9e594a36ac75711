#include "tests/unit/stubgen/workbench.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

#include "stubgen/host/file_bytes.h"

namespace cxxtract {

namespace fs = std::filesystem;

Workbench::Workbench() {
  std::string pattern = fs::temp_directory_path() / "cxxtract stubs%-XXXXXX";
  folder = mkdtemp(pattern.data());
  options.target = linuxX64Target(CXXTRACT_CLANG_RESOURCES);
  compilation.target = options.target;
  options.supportFolder = CXXTRACT_SUPPORT_SOURCES;
  options.workFolder = folder / "work";
  options.libraryFolders = {folder};
}

Workbench::~Workbench() {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

fs::path Workbench::write(const std::string& name, const std::string& text) {
  writeFile(folder / name, text);
  return folder / name;
}

void Workbench::header(const std::string& text, Language language) {
  compilation = {language,
                 {write("library.h", text)},
                 {language == Language::C ? "-std=gnu17" : "-std=c++20"}};
  compilation.target = options.target;
}

std::string Workbench::shell(const std::string& command) {
  const std::string line = fmt::format("cd '{}' && PATH={}:$PATH && ({}) >shell.log 2>&1",
                                       folder.native(), CXXTRACT_LLVM_BIN, command);
  // NOLINTNEXTLINE(bugprone-command-processor): the tests write shell lines.
  EXPECT_EQ(std::system(line.c_str()), 0) << command << "\n" << readFile(folder / "shell.log");
  return readFile(folder / "shell.log");
}

Piece& Workbench::stub(const std::string& name, const std::string& body) {
  Piece& piece = stubs.pieces.emplace_back();
  piece.name = name;
  piece.language = compilation.language;
  piece.code =
      fmt::format("CXXTRACT_STUB {}(void* p, void* q, cxxtract_slot n) ", name) +
      (piece.language == Language::C
           ? fmt::format("{{\n  {};\n  return 0;\n}}\n", body)
           : fmt::format("try {{\n  {};\n  return 0;\n}} catch (...) {{ return -1; }}\n", body));
  return piece;
}

Piece& Workbench::declaration(const std::string& name, const std::string& code) {
  return stubs.pieces.emplace_back(
      Piece{.kind = Piece::Kind::Declaration, .name = name, .code = code});
}

void Workbench::fillShard() {
  for (int count = 0; count < 300; ++count) {
    stub(fmt::format("filler{}", stubs.pieces.size()), "");
  }
}

bool Workbench::probe() {
  if (!builder) {
    builder = std::make_unique<StubBuilder>(options);
  }
  return builder->probe(compilation, stubs, facts);
}

fs::path Workbench::link() {
  while (probe()) {
    std::erase_if(stubs.pieces,
                  [&](const Piece& piece) { return facts.failures.contains(piece.name); });
    std::erase_if(stubs.symbols,
                  [&](const auto& symbol) { return facts.missingSymbols.contains(symbol); });
  }
  builder->link(stubs, "f00d", folder / "libtest_stubs.so");
  return folder / "libtest_stubs.so";
}

void Workbench::load(const fs::path& library) {
  handle_ = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) {
    throw std::runtime_error(dlerror());
  }
}

void* Workbench::find(const std::string& symbol) {
  if (handle_ == nullptr) {
    load(link());
  }
  return dlsym(handle_, symbol.c_str());
}

int64_t Workbench::call(const std::string& name, int64_t n) {
  auto* function = reinterpret_cast<int64_t (*)(void*, void*, int64_t)>(find(name));
  if (function == nullptr) {
    const auto failure = facts.failures.find(name);
    throw std::runtime_error(name + " is not exported. " +
                             (failure == facts.failures.end() ? "" : failure->second.detail));
  }
  return function(nullptr, nullptr, n);
}

std::vector<std::string> Workbench::failures() const {
  std::vector<std::string> names;
  names.reserve(facts.failures.size());
  for (const auto& [name, skip] : facts.failures) {
    names.push_back(name);
  }
  return names;
}

}  // namespace cxxtract
