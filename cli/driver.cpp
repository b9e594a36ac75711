#include "cli/driver.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "cli/host/environment.h"
#include "cli/host/progress.h"
#include "cli/options/compiler_flags.h"
#include "cli/output/imports.h"
#include "cli/output/include_dump.h"
#include "cli/output/input_lists.h"
#include "cli/output/names_file.h"
#include "cli/output/packaging.h"
#include "cli/output/side_file.h"
#include "cli/output/up_to_date.h"
#include "cli/report/initialisers.h"
#include "cli/report/link_advice.h"
#include "cli/report/summary.h"
#include "extractor/extractor.h"
#include "mapping/mapping.h"

namespace cxxtract {
namespace {

fs::path jarOf(const Options& options) {
  return fs::path(options.output) / (options.name + ".jar");
}

SideFile depfileOf(const Options& options) { return {"--depfile", options.depfile, isDepfile}; }

LinkOptions linkOptionsOf(const Options& options, const Installation& installation,
                          const OutputFolder& folder) {
  LinkOptions linking{.target = options.target,
                      .libraries = options.libraries,
                      .wholeArchives = options.wholeArchives,
                      .libraryFolders = options.libraryFolders,
                      .sources = options.sources,
                      .linkFlags = options.linkFlags,
                      .compileFlags = options.flags,
                      .supportFolder = installation.supportFolder,
                      .workFolder = folder.workFolder() / "stubs",
                      .debug = options.debug,
                      .bundle = options.bundle};
  if (!options.standard.empty()) {
    linking.compileFlags.push_back("-std=" + options.standard);
  }
  fs::create_directories(linking.workFolder);
  return linking;
}

StubBuilder prepareStubs(LinkOptions linking, Progress& progress) {
  if (!linking.sources.empty()) {
    progress.begin(fmt::format("Compiling the sources ({})", linking.sources.size()));
  }
  linking.progress = [&progress](size_t done, size_t total) {
    progress.advance(fmt::format("{} of {} done", done, total));
  };
  return StubBuilder(std::move(linking));
}

Api extractApi(const Options& options, const StubBuilder& stubs, Progress& progress) {
  ExtractOptions extraction{
      .target = options.target,
      .headers = options.headers,
      .flags = options.flags,
      .ownHeaders = options.ownHeaders,
      .includes = options.includes,
      .excludes = options.excludes,
      .instantiations = options.instantiations,
      .compilers = stubs.compilers(),
      .isDefined = [&](const std::string& symbol) { return stubs.isDefined(symbol); },
      .exportedSymbols = [&] { return stubs.usersSymbols(); },
      .note = [](const std::string& note) { spdlog::warn(note); }};
  if (!options.language.empty()) {
    extraction.language = options.language == "c" ? Language::C : Language::Cxx;
  }
  if (!options.standard.empty()) {
    extraction.standard = options.standard;
  }
  progress.begin(options.headers.size() == 1
                     ? "Parsing " + options.headers.front()
                     : fmt::format("Parsing {} headers", options.headers.size()));
  return extract(extraction);
}

std::set<std::string> inputsOf(const Options& options, const Api& api, const StubBuilder& stubs,
                               const OutputFolder& folder) {
  std::set<std::string> inputs;
  for (const auto& files : {options.filesRead, options.imports, api.filesRead, stubs.filesRead()}) {
    for (const std::string& file : files) {
      if (fs::is_regular_file(file) && !file.starts_with(folder.workFolder().string())) {
        inputs.insert(fs::absolute(file));
      }
    }
  }
  return inputs;
}

/// For the options that ask about the input instead of binding it.
void describeInput(const Options& options, const LinkOptions& linking, const OutputFolder& folder) {
  Progress progress(options.timeLimit);
  const StubBuilder stubs = prepareStubs(linking, progress);
  const Api api = extractApi(options, stubs, progress);
  const std::set<std::string> inputs = inputsOf(options, api, stubs, folder);
  const auto isList = [&](std::string_view text) { return isInputList(text, options.target); };
  SideFile{"--list-inputs", options.listInputs, isList}.write(inputs, printInputList(inputs));
  SideFile{"--dump-includes", options.dumpIncludes, isUneditedDump}.write(inputs,
                                                                          printIncludes(api));
  if (!options.dumpIncludes.empty()) {
    spdlog::info("Wrote {0}. Delete the lines that you do not need, and pass it as @{0}.",
                 options.dumpIncludes);
  }
}

/// Plans again for as long as the compiler has news.
Plan settlePlan(const Api& api, const MappingOptions& mapping, StubBuilder& stubs, Facts& facts,
                Progress& progress) {
  progress.begin(fmt::format("Mapping to Java (classes: {}, functions: {})", api.records.size(),
                             api.functions.size()));
  Plan plan = makePlan(api, facts, mapping);
  checkPackagesDiffer(plan, mapping.imports);
  progress.begin(
      fmt::format("Compiling the stubs ({})",
                  std::ranges::count(plan.stubs.pieces, Piece::Kind::Stub, &Piece::kind)));
  while (stubs.probe(api.compilation, plan.stubs, facts)) {
    progress.advance("mapping again with what the compiler found");
    plan = {};  // so that two plans never take up memory at once
    plan = makePlan(api, facts, mapping);
  }
  append(plan.report, reportInitialisers(stubs.droppedInitialisers()));
  stubs.relyOn(relianceOf(api, plan));
  return plan;
}

RunRecord judge(const Plan& plan, const Api& api, const Options& options,
                const LinkOptions& linking, const StubBuilder& stubs) {
  const LinkAdvice advice = adviseOnMissingSymbols(plan.report, api, linking, stubs);
  checkSomethingIsBound(plan.report, advice.text);
  checkRequirements(plan.report, options.requirements);
  std::vector<std::string> warnings{advice.isUrgent ? advice.text : "",
                                    adviseOnInitialisers(stubs.droppedInitialisers())};
  std::erase(warnings, "");
  return {.summary = summarize(plan.report), .warning = fmt::to_string(fmt::join(warnings, "\n"))};
}

/// Makes the outputs in the staging folder.
RunRecord build(const Packaging& packaging, const LinkOptions& linking, const Freshness& freshness,
                NamesFile& names) {
  const Options& options = packaging.options;
  Progress progress(options.timeLimit);
  const MappingOptions mapping{options.name,  options.javaPackage,          options.globalsName,
                               options.rules, readImports(options.imports), names.earlier(),
                               names.isLock()};
  StubBuilder stubs = prepareStubs(linking, progress);
  const Api api = extractApi(options, stubs, progress);
  const std::set<std::string> inputs = inputsOf(options, api, stubs, packaging.folder);
  depfileOf(options).check(inputs);
  Facts facts;
  const Plan plan = settlePlan(api, mapping, stubs, facts, progress);
  RunRecord record = judge(plan, api, options, linking, stubs);
  names.prepare(plan.names, record);
  stageOutputs(plan, facts, stubs, packaging, progress);
  freshness.record(inputs, record);
  return record;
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
  OutputFolder folder(options.output, options.target);
  resolveCompilerFlags(options, folder.workFolder());
  resolveImports(options.imports, folder);
  const LinkOptions linking = linkOptionsOf(options, installation, folder);
  if (!options.dumpIncludes.empty() || !options.listInputs.empty()) {
    describeInput(options, linking, folder);
    return;
  }

  const Jdk jdk = findJdk();
  const Freshness freshness(options, installation, jdk);
  if (freshness.isCurrent(folder.lastRun()) && folder.outputsAreIntact()) {
    conclude(folder.lastRun(), "Up to date:", options, jdk);
    return;
  }

  NamesFile names(options, folder.lastRun());
  RunRecord record = build({installation, jdk, folder, options}, linking, freshness, names);
  folder.commit(record);
  names.commit(jarOf(options));
  conclude(record, "Wrote", options, jdk);
}

}  // namespace cxxtract
