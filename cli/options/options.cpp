#include "cli/options/options.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "cli/host/toolchains.h"
#include "mapping/mapping.h"

namespace cxxtract {
namespace {

using enum OptionSpec::Value;

constexpr auto kSpecs = std::to_array<OptionSpec>({
    {"Input", "header", "HEADER", "", &Options::headers, "A path, or a name on the include path",
     PathOrName},
    {"Input", "include-dir", "-I,--include-dir", "DIR", &Options::includeFolders,
     "Add a folder to the include path", Path},
    {"Input", "define-macro", "-D,--define-macro", "NAME[=VALUE]", &Options::flags,
     "Define a macro", Text, true, "-D"},
    {"Input", "language", "--language", "c|c++", &Options::language,
     "The headers' language (default: found out)"},
    {"Input", "std", "--std", "STANDARD", &Options::standard,
     "The language standard (default: c++20)"},
    {"Input", "flag", "--flag", "FLAG", &Options::flags,
     "Pass a flag to the compiler, like those after --"},

    {"Linking", "library", "-l,--library", "NAME|FILE", &Options::linkLine,
     "Link a shared or static library", PathOrName, true, "-l"},
    {"Linking", "library-dir", "-L,--library-dir", "DIR", &Options::libraryFolders,
     "Look for libraries in a folder", Path},
    {"Linking", "pkg-config", "--pkg-config", "NAME", &Options::linkLine,
     "Take flags and libraries from pkg-config", Text, true, kPackageFlag},
    {"Linking", "source", "--source", "FILE", &Options::sources,
     "Compile a C or C++ source with the stubs", Path},
    {"Linking", "link-flag", "--link-flag", "FLAG", &Options::linkLine,
     "Pass a flag to the link, such as -pthread"},
    {"Linking", "import", "--import", "JAR", &Options::imports,
     "Use the types of another binding: its JAR or output folder", Path},

    {"Platforms", "target", "--target", "PLATFORM", &Options::targets,
     "Add linux-x86_64, linux-aarch64 or windows-x86_64 to the JAR"},
    {"Platforms", "sysroot", "--sysroot", "DIR", &Options::sysroot,
     "Take the system's headers and libraries from this folder", Path},
    {"Platforms", "for", "--for", "PLATFORM:KEY=VALUE", &Options::targetSettings,
     "Give an option to one target: windows-x86_64:library=ws2_32"},
    {"Platforms", "jar-per-target", "--jar-per-target", "", &Options::jarPerTarget,
     "Write a JAR for each target too"},

    {"Selection", "include", "--include", "GLOB", &Options::includes,
     "Bind only these qualified names, and what they need"},
    {"Selection", "exclude", "--exclude", "GLOB", &Options::excludes,
     "Leave out these qualified names"},
    {"Selection", "headers", "--headers", "GLOB", &Options::ownHeaders,
     "Count these headers as the library's own"},
    {"Selection", "instantiate", "--instantiate", "SPEC", &Options::instantiations,
     "Bind a template or macro: 'IntBox=Box<int>', 'MAX(int,int)'"},
    {"Selection", "require", "--require", "GLOB", &Options::requirements,
     "Fail if one of these qualified names is skipped"},
    {"Selection", "dump-includes", "--dump-includes", "FILE", &Options::dumpIncludes,
     "Only write --include-KIND lines to edit and pass as @FILE", Path},

    {"Output", "target-package", "-t,--target-package", "PACKAGE", &Options::javaPackage,
     "The Java package (default: the first header's stem)"},
    {"Output", "name", "--name", "NAME", &Options::name,
     "The name of the outputs (default: the package's last part)"},
    {"Output", "output", "-o,--output", "DIR", &Options::output,
     "The folder of the outputs (default: out)", Path, false},
    {"Output", "header-class-name", "--header-class-name", "NAME", &Options::globalsName,
     "The class of free functions and constants (default: Globals)"},
    {"Output", "names", "--names", "FILE", &Options::names,
     "Keep the meaning of each Java name, in this lock file", Path},
    {"Output", "bundle", "--bundle", "", &Options::bundle,
     "Put the linked libraries in the JAR too"},
    {"Output", "debug", "--debug", "", &Options::debug,
     "Build unoptimised stubs with full debug information"},
    {"Output", "depfile", "--depfile", "FILE", &Options::depfile,
     "Write the inputs as a rule for Make or Ninja", Path, false},
    {"Output", "list-inputs", "--list-inputs", "FILE", &Options::listInputs,
     "Only write the paths of the inputs, one to a line", Path, false},

    {"Options", "config", "--config", "FILE", &Options::config,
     "Read options and rules from a TOML file", Path},
    {"Options", "time-limit", "--time-limit", "SECONDS", &Options::timeLimitAsGiven,
     "Give up on a step that computes for longer (default: 300)", Text, false},
    {"Options", "verbose", "--verbose", "", &Options::verbose,
     "Also print the time that each step takes", Text, false},
    {"Options", "quiet", "-q,--quiet", "", &Options::quiet, "Print only warnings and errors", Text,
     false},
});

void addDefault(bool& value, bool fallback) { value = value || fallback; }

void addDefault(std::string& value, const std::string& fallback) {
  if (value.empty()) {
    value = fallback;
  }
}

template <class T>
void addDefault(std::vector<T>& values, const std::vector<T>& first) {
  values.insert(values.begin(), first.begin(), first.end());
}

void settleLanguage(Options& options) {
  if (!options.language.empty() && options.language != "c" && options.language != "c++") {
    throw UserError(fmt::format("--language is c or c++, not '{}'.", options.language));
  }
}

void settleTimeLimit(Options& options) {
  addDefault(options.timeLimitAsGiven, "300");
  int seconds = 0;
  if (llvm::StringRef(options.timeLimitAsGiven).getAsInteger(10, seconds) || seconds <= 0) {
    throw UserError(fmt::format("--time-limit takes a number of seconds, such as 600, not '{}'.",
                                options.timeLimitAsGiven));
  }
  options.timeLimit = std::chrono::seconds(seconds);
}

void settleNames(Options& options) {
  constexpr size_t kLongestName = 200;  // leaves room in a file name for the prefixes and suffixes
  if (options.javaPackage.empty()) {
    options.javaPackage = defaultPackage(options.headers.front());
  } else if (!isValidPackage(options.javaPackage)) {
    throw UserError(fmt::format(
        "'{}' is not a valid Java package. Give --target-package identifiers joined by dots, such "
        "as com.example.shapes, with no keyword among them and not starting with 'java.'.",
        options.javaPackage));
  }
  addDefault(options.name, options.javaPackage.substr(options.javaPackage.rfind('.') + 1));
  const auto isNameCharacter = [](unsigned char c) {
    return std::isalnum(c) != 0 || c > 0x7F ||
           std::string_view("_-.$").find(c) != std::string::npos;
  };
  if (!std::ranges::all_of(options.name, isNameCharacter) || options.name.size() > kLongestName ||
      options.name.starts_with('.') || options.name.starts_with('-') ||
      options.name == "cxxtract-runtime") {
    throw UserError(fmt::format(
        "'{}' cannot name the outputs. Give --name a word of up to {} letters, digits, '_', '-' "
        "and '.'.",
        options.name, kLongestName));
  }
  if (!options.names.empty()) {
    options.names = std::filesystem::weakly_canonical(std::filesystem::absolute(options.names));
  }
  addDefault(options.globalsName, "Globals");
  if (options.globalsName.find('.') != std::string::npos ||
      !isValidPackage("p." + options.globalsName)) {
    throw UserError(fmt::format("--header-class-name takes a Java class name, and '{}' is not one.",
                                options.globalsName));
  }
}

}  // namespace

std::span<const OptionSpec> optionSpecs() { return kSpecs; }

void OptionSpec::addTo(Options& options, const std::string& given) const {
  std::vector<std::string>& list = options.*std::get<std::vector<std::string> Options::*>(member);
  if (flag != nullptr) {
    list.emplace_back(flag);
  }
  list.push_back(given);
}

void addDefaults(Options& options, const Options& defaults) {
  for (const OptionSpec& spec : kSpecs) {
    // Of the options that share a list, one has no flag.
    if (spec.flag == nullptr) {
      std::visit([&](auto member) { addDefault(options.*member, defaults.*member); }, spec.member);
    }
  }
  addDefault(options.rules, defaults.rules);
  for (const auto& [target, rules] : defaults.targetRules) {
    addDefault(options.targetRules[target], rules);
  }
  addDefault(options.filesRead, defaults.filesRead);
}

void settle(Options& options) {
  if (options.headers.empty()) {
    throw UserError(
        "no header was named. Try 'cxxtract tinyxml2.h -l tinyxml2', or see 'cxxtract --help'.");
  }
  addDefault(options.output, "out");
  options.target = hostTarget();
  options.targets =
      inStandardOrder(options.targets.empty() ? std::vector{options.target.name} : options.targets);
  settleLanguage(options);
  settleTimeLimit(options);
  settleNames(options);
}

}  // namespace cxxtract
