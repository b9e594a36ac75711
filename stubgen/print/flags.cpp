#include "stubgen/print/flags.h"

#include <algorithm>
#include <map>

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

}  // namespace

bool isStandardFlag(const std::string& flag) { return flag.starts_with("-std="); }

const char* languageName(Language language) { return language == Language::C ? "c" : "c++"; }

bool isRaised(const Compilation& compilation) {
  return compilation.language == Language::Cxx &&
         std::ranges::any_of(compilation.flags, [](auto& flag) { return kRaised.contains(flag); });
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
    flags.emplace_back("-fexceptions");
  }
  return flags;
}

std::vector<std::string> codeFlags(const Target& target, bool debug) {
  std::vector<std::string> flags = target.sharedCodeFlags;
  append(flags, {"-w", "-ffunction-sections", "-fdata-sections", "-ffp-contract=off",
                 "-fno-omit-frame-pointer", "-fdebug-compilation-dir=/"});
  if (debug) {
    append(flags, {"-g", "-fstandalone-debug"});
  } else {
    append(flags,
           {"-gline-tables-only", "-fdebug-info-for-profiling", "-momit-leaf-frame-pointer"});
  }
  return flags;
}

}  // namespace cxxtract
