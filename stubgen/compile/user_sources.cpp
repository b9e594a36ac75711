#include "stubgen/compile/user_sources.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "stubgen/host/file_bytes.h"
#include "stubgen/host/llvm_tools.h"
#include "stubgen/host/parallel.h"
#include "stubgen/print/flags.h"

namespace cxxtract {
namespace {

/// The user's own standard if it is one of this language, and else those worth trying.
std::vector<std::string> standardsFor(Language language, const std::vector<std::string>& flags) {
  for (const std::string& flag : llvm::reverse(flags)) {
    if (isStandardFlag(flag) &&
        llvm::StringRef(flag).contains("++") == (language == Language::Cxx)) {
      return {flag};
    }
  }
  if (language == Language::C) {
    return {"-std=gnu17", "-std=gnu23", "-std=gnu89"};
  }
  return {"-std=gnu++20", "-std=gnu++23", "-std=gnu++14", "-std=gnu++98"};
}

/// Clang lists each included file on a line, escaped as in a string literal.
std::vector<std::string> readIncludeList(const std::filesystem::path& list) {
  const std::string text = readFile(list);
  std::vector<std::string> files;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(text).rtrim('\n'), '\n')) {
    std::string file;
    for (size_t at = 0; at < line.size(); ++at) {
      at += line[at] == '\\' && at + 1 < line.size() ? 1 : 0;
      file += line[at];
    }
    if (!file.empty()) {
      files.push_back(std::filesystem::absolute(file));
    }
  }
  return files;
}

UserSource compile(const LinkOptions& options, size_t index) {
  UserSource source;
  source.file = std::filesystem::absolute(options.sources[index]);
  if (!std::filesystem::is_regular_file(source.file)) {
    throw UserError(fmt::format("the source file {} does not exist. Check the path after --source.",
                                options.sources[index]));
  }
  source.language = source.file.extension() == ".c" ? Language::C : Language::Cxx;
  const std::string stem = options.workFolder / fmt::format("source{}", index);
  source.object = stem + ".o";
  std::string firstMessage;
  for (const std::string& standard : standardsFor(source.language, options.compileFlags)) {
    source.flags = options.compileFlags;
    std::erase_if(source.flags, isStandardFlag);
    source.flags.push_back(standard);
    std::vector<std::string> arguments = options.target.clangFlags();
    append(arguments, codeFlags(options.target, options.debug));
    arguments.emplace_back(options.debug ? "-O0" : "-O2");
    append(arguments, source.flags);
    append(arguments, {"-Xclang", "-header-include-file", "-Xclang", stem + ".includes", "-Xclang",
                       "-sys-header-deps", "-x", languageName(source.language), "-c", source.file,
                       "-o", source.object});
    writeFile(stem + ".includes", "");
    const ProcessResult result = runLlvmTool("clang", arguments, stem);
    if (result.succeeded) {
      source.filesRead = readIncludeList(stem + ".includes");
      source.filesRead.push_back(source.file);
      return source;
    }
    if (firstMessage.empty()) {
      firstMessage = result.errors;
    }
  }
  throw UserError(fmt::format("the source file {} does not compile:\n{}", options.sources[index],
                              firstMessage));
}

}  // namespace

std::vector<UserSource> compileUserSources(const LinkOptions& options) {
  std::vector<UserSource> sources(options.sources.size());
  inParallel(sources.size(), [&](size_t index) { sources[index] = compile(options, index); });
  return sources;
}

}  // namespace cxxtract
