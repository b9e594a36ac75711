#include "cli/options/command_line.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>

#include "cli/host/argument_files.h"
#include "cli/options/config.h"
#include "model/text.h"

namespace cxxtract {
namespace {

constexpr const char* kUsage = R"(Makes a C or C++ library callable from Java.

Usage: cxxtract [OPTIONS] [@ARGFILE] HEADER... [-- COMPILER_FLAGS]
       cxxtract explain NAME [-o DIR]
)";

constexpr const char* kExample = R"(Example:
  cxxtract tinyxml2.h -l tinyxml2 --output out
  java --enable-native-access=ALL-UNNAMED -cp 'out/*' Main.java
  cxxtract explain XMLDocument::Parse)";

constexpr const char* kIncludeKinds =
    "--include-function,--include-constant,--include-struct,--include-union,--include-typedef,"
    "--include-var,--include-class,--include-enum";

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(36); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "";
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return " " + option->get_type_name();
  }
};

CLI::Option* addOption(CLI::App& app, const OptionSpec& spec, Options& options) {
  if (const auto* flag = std::get_if<bool Options::*>(&spec.member)) {
    return app.add_flag(spec.aliases, options.**flag);
  }
  if (const auto* text = std::get_if<std::string Options::*>(&spec.member)) {
    return app.add_option(spec.aliases, options.**text)->take_last();
  }
  const auto add = [spec, &options](const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      spec.addTo(options, value);
    }
  };
  const bool isPositional = spec.aliases[0] != '-';
  return app.add_option_function<std::vector<std::string>>(spec.aliases, add)
      ->allow_extra_args(isPositional)
      ->trigger_on_parse(!isPositional);
}

/// Options of jextract that have a counterpart under another name, or need none.
void addJextractOptions(CLI::App& app, Options& options) {
  addOption(app, {.aliases = kIncludeKinds, .member = &Options::includes}, options)->group("");
  app.add_flag_callback(
         "--use-system-load-library",
         [] {
           spdlog::warn("--use-system-load-library has no effect: the JAR loads its libraries.");
         })
      ->group("");
  app.add_option_function<std::string>(
         "--symbols-class-name",
         [](const std::string&) {
           spdlog::warn("--symbols-class-name has no effect: a binding has no such class.");
         })
      ->group("");
}

void rejectUnknown(const CLI::App& app) {
  const std::vector<std::string> unknown = app.remaining();
  if (unknown.empty()) {
    return;
  }
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      known.push_back("--" + name);
    }
  }
  const std::string word = unknown.front().substr(0, unknown.front().find('='));
  if (!word.starts_with('-')) {
    throw UserError(fmt::format("unexpected argument '{}'. Quote a name that has spaces.", word));
  }
  const std::string hint = suggestion(word, known);
  throw UserError(fmt::format(
      "unknown option '{}'.{}", word,
      hint.empty() ? " Flags for the compiler go after '--'; --help lists the options." : hint));
}

/// Returns the text that was asked for instead of a run, if any.
std::optional<std::string> parse(CLI::App& app, std::vector<std::string> words) {
  app.formatter(std::make_shared<HelpFormatter>());
  app.allow_extras();
  app.set_help_flag("-h,-?,--help", "Print this help");
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& version) {
    return std::string(version.what()) + "\n";
  } catch (const CLI::ParseError& error) {
    throw UserError(fmt::format("{}. See --help.", error.what()));
  }
  rejectUnknown(app);
  return std::nullopt;
}

Request parseExplain(const std::vector<std::string>& words) {
  ExplainRequest request;
  CLI::App app(
      "Tells what became of a declaration in the last run.\n\n"
      "Usage: cxxtract explain NAME [-o DIR]\n");
  app.add_option("NAME", request.name, "A C++ or Java name, the end of one, or a glob")
      ->type_name("")
      ->required();
  app.add_option("-o,--output", request.output, "The folder of the outputs (default: out)")
      ->type_name("DIR");
  if (auto text = parse(app, words)) {
    return PrintRequest{*text};
  }
  return request;
}

void addSettingsFiles(Options& options) {
  if (!options.config.empty()) {
    addDefaults(options, readConfig(options.config));
  }
  if (const fs::path file = fs::absolute("compile_flags.txt"); fs::exists(file)) {
    addDefaults(options, {.flags = readCompileFlags(file), .filesRead = {file}});
  }
}

Request parseOptions(const std::vector<std::string>& arguments) {
  Options options;
  std::vector<std::string> words = expandArgumentFiles(arguments, options.filesRead);
  std::vector<std::string> compilerFlags;
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    compilerFlags.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].starts_with("-std=") && (i == 0 || words[i - 1] != "--flag")) {
      words[i].insert(0, "-");
    }
  }

  CLI::App app(kUsage);
  app.footer(kExample);
  for (const OptionSpec& spec : optionSpecs()) {
    addOption(app, spec, options)
        ->group(spec.group)
        ->type_name(spec.placeholder)
        ->description(spec.help);
  }
  addJextractOptions(app, options);
  app.set_version_flag("--version", "cxxtract " CXXTRACT_VERSION)->description("Print the version");
  if (auto text = parse(app, words)) {
    return PrintRequest{*text};
  }
  options.flags.insert(options.flags.end(), compilerFlags.begin(), compilerFlags.end());
  addSettingsFiles(options);
  settle(options);
  return options;
}

}  // namespace

Request parseCommandLine(const std::vector<std::string>& arguments) {
  if (!arguments.empty() && arguments.front() == "explain") {
    return parseExplain({arguments.begin() + 1, arguments.end()});
  }
  return parseOptions(arguments);
}

}  // namespace cxxtract
