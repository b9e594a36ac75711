#include "cli/driver.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <deque>
#include <set>

#include "cli/host/environment.h"
#include "cli/options/compiler_flags.h"
#include "cli/options/per_target.h"
#include "cli/output/imports.h"
#include "cli/output/include_dump.h"
#include "cli/output/input_lists.h"
#include "cli/output/names_file.h"
#include "cli/output/side_file.h"
#include "cli/output/up_to_date.h"
#include "cli/report/summary.h"
#include "cli/target_run.h"
#include "contracts/rules/rule_book.h"
#include "metadata/platforms/name_aligner.h"
#include "model/text.h"

namespace cxxtract {
namespace {

fs::path jarOf(const Options& options) {
  return fs::path(options.output) / (options.name + ".jar");
}

SideFile depfileOf(const Options& options) { return {"--depfile", options.depfile, isDepfile}; }

/// A run cannot be moved.
using Runs = std::deque<TargetRun>;

Runs parseAll(const std::vector<Options>& targets, const Installation& installation,
              const OutputFolder& folder, Progress& progress) {
  Runs runs;
  for (const Options& options : targets) {
    onBehalfOf(options, [&] { runs.emplace_back(options, installation, folder, progress); });
  }
  return runs;
}

std::set<std::string> inputsOf(const Runs& runs) {
  std::set<std::string> inputs;
  for (const TargetRun& run : runs) {
    inputs.merge(run.inputs());
  }
  return inputs;
}

/// For the options that ask about the input instead of binding it.
void describeInput(const std::vector<Options>& targets, const Installation& installation,
                   const OutputFolder& folder) {
  const Options& options = targets.front();
  Progress progress(options.timeLimit);
  const Runs runs = parseAll(targets, installation, folder, progress);
  const std::set<std::string> inputs = inputsOf(runs);
  const auto isList = [&](std::string_view text) { return isInputList(text, options.target); };
  SideFile{"--list-inputs", options.listInputs, isList}.write(inputs, printInputList(inputs));
  SideFile{"--dump-includes", options.dumpIncludes, isUneditedDump}.write(
      inputs, printIncludes(runs.front().api()));
  if (!options.dumpIncludes.empty()) {
    spdlog::info("Wrote {0}. Delete the lines that you do not need, and pass it as @{0}.",
                 options.dumpIncludes);
  }
}

/// A rule may be about something that only other targets have.
std::vector<Rule> rulesOf(const TargetRun& run, const Runs& runs) {
  std::vector<Rule> rules = run.options().rules;
  std::erase_if(rules, [&](const Rule& rule) {
    const auto hasIt = [&](const TargetRun& each) { return namesSomething(rule, each.api()); };
    return runs.size() > 1 && !hasIt(run) && std::ranges::any_of(runs, hasIt);
  });
  return rules;
}

/// Plans a target with the names that the earlier ones have given.
Plan planAlike(TargetRun& run, MappingOptions mapping, const std::vector<PlatformPlan>& earlier) {
  NameAligner aligner(earlier, run.options().target.name);
  const NameLock usersLock =
      mapping.locksNames ? aligner.unusedLines(mapping.earlierNames) : NameLock();
  mapping.earlierNames = usersLock;
  Plan plan = run.plan(mapping);
  const std::vector<NameChange> changed = plan.names.changed;
  while (std::optional<NameLock> lock = aligner.review(plan)) {
    mapping.earlierNames = std::move(*lock);
    mapping.earlierNames.insert(usersLock.begin(), usersLock.end());
    mapping.locksNames = true;
    plan = {};
    plan = run.plan(mapping);
  }
  plan.names.changed = changed;
  return plan;
}

/// Gives the plans, and adds each target's warnings.
std::vector<PlatformPlan> planAll(Runs& runs, const NamesFile& names,
                                  std::vector<std::string>& warnings) {
  std::vector<PlatformPlan> plans;
  for (TargetRun& run : runs) {
    const Options& options = run.options();
    onBehalfOf(options, [&] {
      MappingOptions mapping{options.name,       options.javaPackage, options.globalsName,
                             rulesOf(run, runs), run.imports(),       names.earlier(),
                             names.isLock()};
      if (runs.size() > 1) {
        mapping.carrierPackage += fmt::format(".{}$", replaced(options.target.name, "-", "_"));
      }
      Plan plan = plans.empty() ? run.plan(mapping) : planAlike(run, std::move(mapping), plans);
      for (const std::string& warning : run.judge(plan)) {
        warnings.push_back(labelOf(options) + warning);
      }
      plans.push_back({options.target.name, std::move(plan)});
    });
  }
  return plans;
}

/// Makes the outputs in the staging folder.
RunRecord build(const Packaging& packaging, const std::vector<Options>& targets,
                const Freshness& freshness, NamesFile& names) {
  Progress progress(packaging.options.timeLimit);
  Runs runs = parseAll(targets, packaging.installation, packaging.folder, progress);
  const std::set<std::string> inputs = inputsOf(runs);
  depfileOf(packaging.options).check(inputs);
  std::vector<std::string> warnings;
  const std::vector<PlatformPlan> plans = planAll(runs, names, warnings);
  const Plan merged = plans.size() > 1 ? mergePlans(plans) : Plan();
  const Plan& plan = plans.size() > 1 ? merged : plans.front().plan;
  RunRecord record{.summary = summarize(plan.report),
                   .warning = fmt::to_string(fmt::join(warnings, "\n"))};
  names.prepare(plan.names, record);
  std::vector<NativeHalf> natives;
  for (size_t i = 0; i < runs.size(); ++i) {
    natives.push_back(runs[i].nativeHalfOf(plans[i].plan));
  }
  stageOutputs(plan, natives, packaging, progress);
  freshness.record(inputs, record);
  return record;
}

/// Errors in machine code, such as bad inline assembly, are rare enough to start again for.
RunRecord buildWithRetry(const Packaging& packaging, std::vector<Options> targets,
                         const Freshness& freshness, NamesFile& names) {
  const NamesFile asRead = names;
  try {
    return build(packaging, targets, freshness, names);
  } catch (const DeferredCodeFailure&) {
    spdlog::info("Starting again, to find the stubs whose machine code has an error");
  }
  fs::remove_all(packaging.folder.stagingFolder());
  fs::create_directories(packaging.folder.stagingFolder());
  for (Options& target : targets) {
    target.defersCode = false;
  }
  names = asRead;
  return build(packaging, targets, freshness, names);
}

std::string quoteForShell(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return quoted + "'";
}

void conclude(const RunRecord& record, const char* outcome, const Options& options,
              const Jdk& jdk) {
  const fs::path output = options.output;
  const fs::path jar = jarOf(options);
  std::set<std::string> inputs;
  for (const auto& [input, unused] : record.inputs) {
    inputs.insert(input);
  }
  depfileOf(options).write(inputs, printDepfile(jar, inputs));
  if (!record.warning.empty()) {
    spdlog::warn(record.warning);
  }
  if (options.quiet) {
    return;
  }
  std::string classPath = output / "*";
  for (const std::string& imported : options.imports) {
    classPath += ":" + fs::proximate(imported).string();
  }
  const fs::path java = jdk.home / "bin/java";
  std::error_code absent;
  const bool isOnPath = fs::equivalent(findOnPath("java").value_or(""), java, absent);
  fmt::print(
      "{}{} {}, with package {}.\n"
      "{} and 'cxxtract explain NAME' tell what became of each declaration.\n"
      "Run with: {} --enable-native-access=ALL-UNNAMED -cp {} Main.java\n",
      record.summary, outcome, jar.string(), options.javaPackage, (output / "report.json").string(),
      isOnPath ? "java" : java.string(), quoteForShell(classPath));
}

}  // namespace

void bindHeaders(Options options) {
  const Installation installation = findInstallation();
  OutputFolder folder(options.output);
  resolveImports(options.imports, folder);
  std::vector<Options> targets = optionsPerTarget(options);
  for (Options& target : targets) {
    onBehalfOf(target, [&] { resolveCompilerFlags(target, folder.workFolder()); });
  }
  if (!options.dumpIncludes.empty() || !options.listInputs.empty()) {
    describeInput(targets, installation, folder);
    return;
  }

  const Jdk jdk = findJdk();
  const Freshness freshness(targets, installation, jdk);
  if (freshness.isCurrent(folder.lastRun()) && folder.outputsAreIntact()) {
    conclude(folder.lastRun(), "Up to date:", options, jdk);
    return;
  }

  const Packaging packaging{installation, jdk, folder, options};
  NamesFile names(options, folder.lastRun());
  RunRecord record = buildWithRetry(packaging, targets, freshness, names);
  folder.commit(record);
  names.commit(jarOf(options));
  conclude(record, "Wrote", options, jdk);
}

}  // namespace cxxtract
