#include "stubgen/print/project.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <iomanip>
#include <sstream>

#include "compiler/flags.h"
#include "model/text.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/platform/libcxx.h"
#include "stubgen/print/flags.h"
#include "stubgen/print/support_files.h"
#include "stubgen/print/unit.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

/// One CMake argument that means exactly `text`.
std::string cmakeText(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += llvm::StringRef("\\\"$").contains(letter) ? "\\" : "";
    escaped += letter;
  }
  return '"' + escaped + '"';
}

/// CMake takes a flag or a path apart at `;`, `[` and `$`, so the compiler reads them from a file.
std::string printResponseFile(const std::vector<std::string>& arguments) {
  std::ostringstream text;
  for (const std::string& argument : arguments) {
    text << std::quoted(argument) << '\n';
  }
  return text.str();
}

/// Collects the files, and the CMake commands that compile them.
struct Sources {
  std::vector<TextFile> files;
  std::string commands;

  void compile(const std::string& file, Language language, const std::string& flags) {
    commands += fmt::format("add_stub_source({} {} {})\n", cmakeText(file),
                            language == Language::C ? "C" : "CXX", flags);
  }

  std::string addFlags(const std::string& stem, const std::vector<std::string>& flags) {
    files.push_back({stem + ".flags", printResponseFile(flags)});
    return files.back().path;
  }
};

/// Chooses Debian's cross compiler, unless this machine is of that kind or the user has chosen one.
/// libc++ needs Clang.
std::string printCrossDefaults(const Target& target) {
  const bool isWindows = target.is(Target::System::Windows);
  if (usesLibcxx(target)) {
    return fmt::format(R"cmake(if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE)
  find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ REQUIRED)
  set(CMAKE_C_COMPILER_TARGET {0})
  set(CMAKE_CXX_COMPILER_TARGET {0})
endif()
)cmake",
                       target.triple);
  }
  if (!isWindows && target.is(Target::Architecture::X64)) {
    return "";
  }
  return fmt::format(
      R"cmake(if(NOT {isNative} AND NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE)
  set(CMAKE_SYSTEM_NAME {system})
  set(CMAKE_C_COMPILER {triple}-gcc{variant})
  set(CMAKE_CXX_COMPILER {triple}-g++{variant})
endif()
)cmake",
      fmt::arg("isNative", isWindows ? "CMAKE_HOST_WIN32" : "EXISTS /lib/ld-linux-aarch64.so.1"),
      fmt::arg("system", isWindows ? "Windows" : "Linux"), fmt::arg("triple", target.triple),
      fmt::arg("variant", isWindows ? "-posix" : ""));
}

std::string printCMakeLists(const Project& project, const std::string& sources,
                            const LinkOptions& options) {
  const Target& target = options.target;
  return fmt::format(R"cmake(# Rebuilds the stub library: cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
{cross}project(stubs LANGUAGES C CXX)

add_library(stubs SHARED)
set_target_properties(stubs PROPERTIES OUTPUT_NAME {name}{prefix})
target_include_directories(stubs PRIVATE "${{PROJECT_SOURCE_DIR}}")
target_compile_options(stubs PRIVATE {level} -w -ffp-contract=off -ffunction-sections -fdata-sections)

function(add_stub_source file language flags)
  configure_file(${{flags}} ${{flags}} COPYONLY)
  target_sources(stubs PRIVATE "${{file}}")
  set_source_files_properties("${{file}}" PROPERTIES LANGUAGE ${{language}}
    COMPILE_OPTIONS @${{flags}} OBJECT_DEPENDS "${{PROJECT_BINARY_DIR}}/${{flags}}")
endfunction()

{sources}
configure_file(link.flags link.flags COPYONLY)
set_target_properties(stubs PROPERTIES LINK_DEPENDS "${{PROJECT_BINARY_DIR}}/link.flags")
target_link_options(stubs PRIVATE "${{PROJECT_SOURCE_DIR}}/{exports}")
# Only a library comes after the objects, and only one that starts like a flag is left as it is.
target_link_libraries(stubs PRIVATE "-shared @link.flags")
)cmake",
                     fmt::arg("name", cmakeText(project.name + "_stubs")),
                     fmt::arg("cross", printCrossDefaults(target)),
                     fmt::arg("prefix", target.libraryPrefix.empty() ? R"( PREFIX "")" : ""),
                     fmt::arg("level", options.debug ? "-O0 -g" : "-O2 -g1"),
                     fmt::arg("sources", sources), fmt::arg("exports", project.exports.path));
}

}  // namespace

std::vector<TextFile> printProject(const Project& project, const StubSet& stubs,
                                   const LinkOptions& options) {
  Sources sources;
  std::vector<TextFile>& files = sources.files;
  for (const Language language : {Language::Cxx, Language::C}) {
    Pieces pieces;
    for (const Piece& piece : stubs.pieces) {
      if (piece.language == language) {
        pieces.push_back(&piece);
      }
    }
    if (pieces.empty() && language != project.compilation.language) {
      continue;
    }
    Unit unit = printUnit("// Generated by cxxtract: the functions that Java calls.\n" +
                              printIncludes(project.compilation, language, supportIncludes(pieces)),
                          pieces, language);
    std::vector<std::string> flags = optimisationMacros(project.compilation.flags, !options.debug);
    append(flags, dialectFlags(project.compilation, language));
    if (options.target.is(Target::System::Windows)) {
      // An ordinary object has room for only 32,767 sections.
      flags.emplace_back("-Wa,-mbig-obj");
    }
    sources.compile(unit.fileName, language, sources.addFlags(unit.fileName, flags));
    files.push_back({unit.fileName, std::move(unit.text)});
  }
  if (project.compilation.delaysTemplates) {
    sources.commands +=
        "target_compile_options(stubs PRIVATE "
        "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fdelayed-template-parsing>)\n";
  }
  files.push_back({"fingerprint.c", printTexts(project.texts)});
  sources.commands += "target_sources(stubs PRIVATE fingerprint.c)\n";

  const std::string flagsOfSupport = sources.addFlags("support", supportFlags(options.target));
  for (const fs::path& file : supportFiles(options)) {
    files.push_back({file, readFile(options.supportFolder / file)});
    if (file.extension() == ".cpp") {
      sources.compile(file, Language::Cxx, flagsOfSupport);
    }
  }
  for (const auto& [index, source] : llvm::enumerate(project.sources)) {
    // A file that includes it keeps its path from CMake too.
    const std::string name =
        fmt::format("source{}.{}", index + 1, source.language == Language::C ? "c" : "cpp");
    files.push_back({name, includeLine(source.file)});
    sources.compile(name, source.language, sources.addFlags(name, source.flags));
  }
  sources.addFlags("link", project.linkArguments);
  files.push_back(project.exports);
  files.push_back({"CMakeLists.txt", printCMakeLists(project, sources.commands, options)});
  return files;
}

}  // namespace cxxtract
