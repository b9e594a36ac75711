// What the user asked for, and the one table of options that every way of asking shares.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/rules.h"

namespace cxxtract {

struct Options {
  std::vector<std::string> headers;
  std::vector<std::string> includeFolders;
  std::vector<std::string> flags;
  std::string language;
  std::string standard;

  std::vector<std::string> targets;
  std::string sysroot;
  std::vector<std::string> targetSettings;  // each as TARGET:KEY=VALUE
  bool jarPerTarget = false;

  std::vector<std::string> linkLine;  // libraries, packages and flags, in the order given
  std::vector<std::string> libraryFolders;
  std::vector<std::string> sources;
  std::vector<std::string> imports;

  std::vector<std::string> includes;
  std::vector<std::string> excludes;
  std::vector<std::string> ownHeaders;
  std::vector<std::string> instantiations;
  std::vector<std::string> requirements;

  std::string javaPackage;
  std::string name;
  std::string globalsName;
  std::string names;
  bool bundle = false;
  bool debug = false;

  std::string output;
  std::string depfile;
  std::string listInputs;
  std::string dumpIncludes;
  std::string config;
  std::string timeLimitAsGiven;
  bool quiet = false;
  bool verbose = false;

  std::vector<Rule> rules;
  std::map<std::string, std::vector<Rule>> targetRules;
  std::vector<std::string> filesRead;  // argument, configuration and .pc files

  // `settle` works these out.
  Target target;  // this machine's, until `optionsPerTarget` makes a copy for each of `targets`
  std::chrono::seconds timeLimit{};

  bool defersCode = true;  // as in LinkOptions; the driver clears it after a failure

  // `resolveCompilerFlags` sorts the link line into these.
  std::vector<std::string> libraries;
  std::set<std::string> wholeArchives;
  std::vector<std::string> linkFlags;
};

/// In a link line, it comes before the name of a package.
constexpr const char* kPackageFlag = "--pkg-config";

struct OptionSpec {
  enum class Value : std::uint8_t {
    Text,
    Path,        // in a configuration file, relative to that file
    PathOrName,  // likewise if there is such a file, and otherwise searched for
  };

  const char* group;
  const char* key;      // its key in a configuration file
  const char* aliases;  // its spellings on the command line
  const char* placeholder;
  std::variant<bool Options::*, std::string Options::*, std::vector<std::string> Options::*> member;
  const char* help;
  Value value = Value::Text;
  bool shapesOutputs = true;
  /// Options whose order matters share a list, where this word goes before each value.
  const char* flag = nullptr;

  /// Adds a value to the option's list.
  void addTo(Options& options, const std::string& given) const;
};

std::span<const OptionSpec> optionSpecs();

/// Adds lists ahead of those in `options`, and single values where it has none.
void addDefaults(Options& options, const Options& defaults);

/// Fills in the defaults, and throws UserError for a value that cannot work.
void settle(Options& options);

}  // namespace cxxtract
