#include "cli/options/per_target.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

#include "cli/host/toolchains.h"
#include "model/text.h"

namespace cxxtract {
namespace {

/// The others decide what the whole JAR is like.
constexpr auto kPerTarget = std::to_array<std::string_view>(
    {"header", "include-dir", "define-macro", "std", "flag", "library", "library-dir", "pkg-config",
     "source", "link-flag", "sysroot", "include", "exclude", "headers", "instantiate", "require"});

void apply(llvm::StringRef setting, const std::string& target, Options& options) {
  const auto [platform, assignment] = setting.split(':');
  if (!assignment.contains('=')) {
    throw UserError(fmt::format(
        "--for takes PLATFORM:KEY=VALUE, such as windows-x86_64:library=ws2_32, not '{}'.",
        setting.str()));
  }
  checkTargetName(platform.str());
  const auto [key, value] = assignment.split('=');
  const OptionSpec& spec = perTargetSpec(key.str());
  if (platform != target) {
    return;
  }
  if (const auto* text = std::get_if<std::string Options::*>(&spec.member)) {
    options.** text = value.str();
  } else {
    spec.addTo(options, value.str());
  }
}

}  // namespace

const OptionSpec& perTargetSpec(const std::string& key) {
  for (const OptionSpec& spec : optionSpecs()) {
    if (spec.key == key && llvm::is_contained(kPerTarget, key)) {
      return spec;
    }
  }
  throw UserError(fmt::format("'{}' is no option for one target.{} Those are {}.", key,
                              suggestion(key, {kPerTarget.begin(), kPerTarget.end()}),
                              fmt::join(kPerTarget, ", ")));
}

std::vector<Options> optionsPerTarget(const Options& options) {
  if (options.targets.size() > 1 && !options.sysroot.empty()) {
    throw UserError(fmt::format(
        "--sysroot is for a single target. With several, say whose it is: --for {}:sysroot={}",
        options.targets.back(), options.sysroot));
  }
  std::vector<Options> all;
  for (const std::string& target : options.targets) {
    Options& own = all.emplace_back(options);
    for (const std::string& setting : options.targetSettings) {
      apply(setting, target, own);
    }
    append(own.rules, own.targetRules[target]);
    own.target = findTarget(target, own.sysroot);
  }
  return all;
}

}  // namespace cxxtract
