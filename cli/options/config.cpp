#include "cli/options/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <map>

#include "cli/host/toolchains.h"
#include "cli/options/per_target.h"
#include "model/text.h"

namespace cxxtract {
namespace {

Position positionOf(const toml::source_region& source) {
  return {source.path ? *source.path : "", source.begin.line};
}

/// A key and its value, read as the type that the key calls for.
class Setting {
 public:
  Setting(const toml::key& key, const toml::node& value) : key_(key), value_(value) {}

  [[nodiscard]] std::string key() const { return std::string(key_.str()); }

  [[nodiscard]] Position position() const { return positionOf(key_.source()); }

  [[noreturn]] void fail(const std::string& message) const {
    throw UserError(fmt::format("{}:{}: {}", position().file, position().line, message));
  }

  [[noreturn]] void expected(const std::string& what) const {
    fail(fmt::format("'{}' takes {}.", key(), what));
  }

  [[nodiscard]] bool flag() const {
    if (!value_.is_boolean()) {
      expected("true or false, without quotes");
    }
    return value_.as_boolean()->get();
  }

  /// A number counts as text, since it can be a parameter's position or a length.
  [[nodiscard]] std::string text() const {
    if (value_.is_integer()) {
      return std::to_string(value_.as_integer()->get());
    }
    if (!value_.is_string()) {
      expected("text in quotes");
    }
    return value_.as_string()->get();
  }

  [[nodiscard]] std::vector<std::string> list() const {
    if (!value_.is_array()) {
      return {text()};
    }
    std::vector<std::string> texts;
    for (const toml::node& element : *value_.as_array()) {
      texts.push_back(Setting(key_, element).text());
    }
    return texts;
  }

  [[nodiscard]] std::vector<Setting> table(const std::string& example) const {
    if (!value_.is_table()) {
      expected("a table, such as " + example);
    }
    return allIn(*value_.as_table());
  }

  /// In the order written, which a table does not keep.
  static std::vector<Setting> allIn(const toml::table& table) {
    std::multimap<toml::source_position, Setting> ordered;
    for (const auto& [key, value] : table) {
      ordered.emplace(key.source().begin, Setting(key, value));
    }
    std::vector<Setting> settings;
    for (const auto& [unused, setting] : ordered) {
      settings.push_back(setting);
    }
    return settings;
  }

 private:
  const toml::key& key_;
  const toml::node& value_;
};

void readResult(const Setting& setting, Rule& rule) {
  const std::string word = setting.text();
  if (word != "owned" && word != "borrowed") {
    setting.expected(R"("owned" or "borrowed")");
  }
  rule.result = word == "owned" ? Rule::Ownership::Owned : Rule::Ownership::Borrowed;
}

void readLengths(const Setting& setting, Rule& rule) {
  for (const Setting& array : setting.table(R"({ data = "size" })")) {
    rule.lengths[array.key()] = array.text();
  }
}

using RuleReader = void (*)(const Setting&, Rule&);

const std::map<std::string, RuleReader> kRuleReaders = {
    {"adopts", [](const Setting& setting, Rule& rule) { rule.adopts = setting.list(); }},
    {"destroys", [](const Setting& setting, Rule& rule) { rule.destroys = setting.list(); }},
    {"exclude", [](const Setting& setting, Rule& rule) { rule.exclude = setting.flag(); }},
    {"free", [](const Setting& setting, Rule& rule) { rule.free = setting.text(); }},
    {"keeps", [](const Setting& setting, Rule& rule) { rule.keeps = setting.list(); }},
    {"length", readLengths},
    {"releases", [](const Setting& setting, Rule& rule) { rule.releases = setting.list(); }},
    {"rename", [](const Setting& setting, Rule& rule) { rule.rename = setting.text(); }},
    {"result", readResult},
    {"unwinds", [](const Setting& setting, Rule& rule) { rule.unwinds = setting.flag(); }},
};

Rule readRule(const Setting& line) {
  Rule rule{.pattern = line.key(), .position = line.position()};
  for (const Setting& setting : line.table(R"({ result = "owned" }; options go above [rules])")) {
    const auto reader = kRuleReaders.find(setting.key());
    if (reader == kRuleReaders.end()) {
      std::vector<std::string> keys;
      for (const auto& [key, unused] : kRuleReaders) {
        keys.push_back(key);
      }
      setting.fail(fmt::format("a rule has no key '{}'.{} The keys are {}.", setting.key(),
                               suggestion(setting.key(), keys), fmt::join(keys, ", ")));
    }
    reader->second(setting, rule);
  }
  return rule;
}

std::vector<Rule> readRules(const Setting& table) {
  std::vector<Rule> rules;
  for (const Setting& line : table.table("[rules]")) {
    rules.push_back(readRule(line));
  }
  return rules;
}

std::string resolve(const std::string& value, const OptionSpec& spec, const fs::path& folder) {
  const bool isPath =
      spec.value == OptionSpec::Value::Path ||
      (spec.value == OptionSpec::Value::PathOrName && fs::is_regular_file(folder / value));
  return isPath ? (folder / value).string() : value;
}

void readOption(const Setting& setting, const fs::path& folder, Options& options) {
  std::vector<std::string> keys{"rules"};
  for (const OptionSpec& spec : optionSpecs()) {
    if (std::string_view(spec.key) == "config") {
      continue;
    }
    keys.emplace_back(spec.key);
    if (setting.key() != spec.key) {
      continue;
    }
    if (const auto* flag = std::get_if<bool Options::*>(&spec.member)) {
      options.** flag = setting.flag();
    } else if (const auto* text = std::get_if<std::string Options::*>(&spec.member)) {
      options.** text = resolve(setting.text(), spec, folder);
    } else {
      for (const std::string& value : setting.list()) {
        spec.addTo(options, resolve(value, spec, folder));
      }
    }
    return;
  }
  const std::string hint = suggestion(setting.key(), keys);
  setting.fail(fmt::format(
      "unknown option '{}'.{}", setting.key(),
      hint.empty() ? " Keys are the long options of --help, and rules go under [rules]." : hint));
}

/// Gives what `read` does, with the setting's place in its errors.
template <class Read>
decltype(auto) at(const Setting& setting, Read read) {
  try {
    return read(setting.key());
  } catch (const UserError& error) {
    setting.fail(error.what());
  }
}

void readTargets(const Setting& table, const fs::path& folder, Options& options) {
  constexpr const char* kExample = "[for.windows-x86_64]";
  for (const Setting& target : table.table(kExample)) {
    at(target, checkTargetName);
    for (const Setting& setting : target.table(kExample)) {
      if (setting.key() == "rules") {
        options.targetRules[target.key()] = readRules(setting);
        continue;
      }
      const OptionSpec& spec = at(setting, perTargetSpec);
      for (const std::string& value : setting.list()) {
        options.targetSettings.push_back(
            fmt::format("{}:{}={}", target.key(), spec.key, resolve(value, spec, folder)));
      }
    }
  }
}

toml::table parseToml(const fs::path& file) {
  try {
    return toml::parse(readText(file), file.string());
  } catch (const toml::parse_error& error) {
    throw UserError(
        fmt::format("{}:{}:{}: this is not TOML in UTF-8. {}\nText goes in quotes, and in single "
                    "ones if it has a backslash.",
                    file.string(), error.source().begin.line, error.source().begin.column,
                    error.description()));
  }
}

}  // namespace

Options readConfig(const fs::path& file) {
  Options options{.filesRead = {fs::absolute(file).lexically_normal()}};
  const toml::table table = parseToml(file);
  for (const Setting& setting : Setting::allIn(table)) {
    if (setting.key() == "rules") {
      options.rules = readRules(setting);
    } else if (setting.key() == "for") {
      readTargets(setting, file.parent_path(), options);
    } else {
      readOption(setting, file.parent_path(), options);
    }
  }
  return options;
}

}  // namespace cxxtract
