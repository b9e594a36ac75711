#include "stubgen/compile/user_sources.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

#include <algorithm>

#include "compiler/flags.h"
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

ProcessResult runClang(const LinkOptions& options, const UserSource& source,
                       const std::string& stem, const char* optimisation,
                       const std::vector<std::string>& rest) {
  std::vector<std::string> arguments = options.target.clangFlags();
  append(arguments, codeFlags(options.target, options.debug));
  append(arguments, {optimisation, "-c"});
  append(arguments, source.flags);
  append(arguments, rest);
  return runLlvmTool("clang", arguments, stem);
}

LiftedModule liftBitcode(const std::string& file) {
  llvm::LLVMContext context;
  const std::string bytes = readFile(file);
  return LiftedModule(*llvm::cantFail(llvm::parseBitcodeFile({bytes, file}, context)));
}

/// By way of optimised IR, which is read the same with and without --debug.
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
  const std::string language = languageName(source.language);
  std::string firstMessage;
  for (const std::string& standard : standardsFor(source.language, options.compileFlags)) {
    source.flags = optimisationMacros(options.compileFlags, !options.debug);
    append(source.flags, options.compileFlags);
    std::erase_if(source.flags, isStandardFlag);
    source.flags.push_back(standard);
    writeFile(stem + ".includes", "");
    ProcessResult result = runClang(
        options, source, stem, "-O2",
        {"-Xclang", "-header-include-file", "-Xclang", stem + ".includes", "-Xclang",
         "-sys-header-deps", "-emit-llvm", "-x", language, source.file, "-o", stem + ".bc"});
    if (result.succeeded) {
      result = options.debug ? runClang(options, source, stem, "-O0",
                                        {"-x", language, source.file, "-o", source.object})
                             : runClang(options, source, stem, "-O2",
                                        {"-Xclang", "-disable-llvm-passes", "-x", "ir",
                                         stem + ".bc", "-o", source.object});
    }
    if (result.succeeded) {
      source.code = liftBitcode(stem + ".bc");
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
