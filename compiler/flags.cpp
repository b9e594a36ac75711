#include "compiler/flags.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace cxxtract {
namespace {

// The support headers need C++11, or C with `inline`.
const std::map<std::string, std::vector<std::string>> kRaised = {
    {"-std=c++98", {"-std=c++11", "-Wno-narrowing", "-Wno-reserved-user-defined-literal"}},
    {"-std=c++03", {"-std=c++11", "-Wno-narrowing", "-Wno-reserved-user-defined-literal"}},
    {"-std=gnu++98", {"-std=gnu++11", "-Wno-narrowing", "-Wno-reserved-user-defined-literal"}},
    {"-std=gnu++03", {"-std=gnu++11", "-Wno-narrowing", "-Wno-reserved-user-defined-literal"}},
    {"-std=c89", {"-std=gnu89"}},
    {"-std=c90", {"-std=gnu89"}},
};

/// The last flag that has one of these beginnings, or nothing.
std::string lastOf(const std::vector<std::string>& flags, const std::vector<std::string>& starts) {
  for (const std::string& flag : std::views::reverse(flags)) {
    if (std::ranges::any_of(starts, [&](const auto& start) { return flag.starts_with(start); })) {
      return flag;
    }
  }
  return "";
}

}  // namespace

bool isRaised(const Compilation& compilation) {
  return compilation.language == Language::Cxx &&
         std::ranges::any_of(compilation.flags, [](auto& flag) { return kRaised.contains(flag); });
}

std::vector<std::string> optimisationMacros(const std::vector<std::string>& flags,
                                            bool isOptimised) {
  const std::string level = lastOf(flags, {"-O"});
  if (level == "-O0") {
    return {"-U__OPTIMIZE__", "-D__NO_INLINE__"};
  }
  std::vector<std::string> macros;
  if (!isOptimised) {
    macros = {"-D__OPTIMIZE__", "-U__NO_INLINE__"};
  }
  if (level == "-Os" || level == "-Oz") {
    macros.emplace_back("-D__OPTIMIZE_SIZE__");
  }
  return macros;
}

std::vector<std::string> dialectFlags(const Compilation& compilation, Language language) {
  if (language != compilation.language) {
    return {language == Language::C ? "-std=gnu17" : "-std=gnu++20"};
  }
  std::vector<std::string> flags;
  for (const std::string& flag : compilation.flags) {
    const auto raised = kRaised.find(flag);
    append(flags, raised == kRaised.end() ? std::vector{flag} : raised->second);
  }
  if (language == Language::Cxx) {
    // The stubs must catch, but the headers must be as the library's compiler saw them.
    if (lastOf(flags, {"-fexceptions", "-fno-exceptions"}) == "-fno-exceptions") {
      append(flags, {"-U__EXCEPTIONS", "-U__cpp_exceptions"});
    }
    flags.emplace_back("-fexceptions");
  }
  return flags;
}

std::vector<std::string> codeFlags(const Target& target, bool debug) {
  std::vector<std::string> flags = target.sharedCodeFlags;
  append(flags, {"-w", "-ffunction-sections", "-fdata-sections", "-ffp-contract=off",
                 "-fno-omit-frame-pointer", "-fdebug-compilation-dir=/"});
  // A library with hidden visibility has vtables of its own, which dynamic_cast must recognise.
  flags.emplace_back("-fno-assume-unique-vtables");
  if (debug) {
    append(flags, {"-g", "-fstandalone-debug"});
  } else {
    append(flags,
           {"-gline-tables-only", "-fdebug-info-for-profiling", "-momit-leaf-frame-pointer"});
  }
  return flags;
}

std::vector<std::string> clangFlags(const Compilation& compilation, Language language, bool debug) {
  std::vector<std::string> flags = compilation.target.clangFlags();
  append(flags, optimisationMacros(compilation.flags, true));
  append(flags, dialectFlags(compilation, language));
  append(flags, codeFlags(compilation.target, debug));
  if (compilation.delaysTemplates && language == Language::Cxx) {
    append(flags, {"-Xclang", "-fdelayed-template-parsing"});
  }
  // Facts come from optimised code even under --debug, so the front end always prepares for that.
  append(flags, {"-O2", "-Qunused-arguments"});
  return flags;
}

}  // namespace cxxtract
