#include "cli/target_run.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/output/imports.h"
#include "cli/report/initialisers.h"
#include "cli/report/link_advice.h"
#include "cli/report/summary.h"
#include "extractor/extractor.h"
#include "mapping/mapping.h"

namespace cxxtract {
namespace {

/// Rather than only describing the input.
bool binds(const Options& options) {
  return options.listInputs.empty() && options.dumpIncludes.empty();
}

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
                      .workFolder = folder.workFolder() / options.target.name,
                      .debug = options.debug,
                      .bundle = options.bundle,
                      .defersCode = options.defersCode};
  if (!options.standard.empty()) {
    linking.compileFlags.push_back("-std=" + options.standard);
  }
  fs::create_directories(linking.workFolder);
  linking.importedDlls = unpackStubDlls(options.imports, options.target, linking.workFolder);
  return linking;
}

StubBuilder prepareStubs(LinkOptions linking, Progress& progress) {
  if (!linking.sources.empty()) {
    progress.begin(fmt::format("Compiling the sources ({})", linking.sources.size()));
  }
  linking.progress = [&progress](size_t done, size_t total) {
    progress.advance(fmt::format("{} of {} done", done, total));
  };
  linking.onObject = [&progress] { progress.advance(); };
  return StubBuilder(std::move(linking));
}

Api extractApi(const Options& options, StubBuilder& stubs, Progress& progress) {
  progress.finish("libraries and sources");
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
      .note =
          [&](const std::string& note) {
            // A run that does not defer is the second, and the first has said this.
            if (options.defersCode) spdlog::warn(labelOf(options) + note);
          }};
  append(extraction.flags, stubs.abiFlags());
  if (!options.language.empty()) {
    extraction.language = options.language == "c" ? Language::C : Language::Cxx;
  }
  if (!options.standard.empty()) {
    extraction.standard = options.standard;
  }
  progress.begin(labelOf(options) +
                 (options.headers.size() == 1
                      ? "Parsing " + options.headers.front()
                      : fmt::format("Parsing {} headers", options.headers.size())));
  Api api = extract(extraction, [&](const Compilation& compilation) {
    // With several targets, each would hold its AST until its turn.
    if (binds(options) && options.targets.size() == 1) stubs.expect(compilation);
  });
  progress.finish("headers");
  return api;
}

}  // namespace

std::string labelOf(const Options& options) {
  return options.targets.size() > 1 ? options.target.name + ": " : "";
}

void onBehalfOf(const Options& options, const std::function<void()>& work) {
  try {
    work();
  } catch (const UserError& error) {
    throw UserError(labelOf(options) + error.what());
  }
}

TargetRun::TargetRun(const Options& options, const Installation& installation,
                     const OutputFolder& folder, Progress& progress)
    : options_(&options),
      progress_(&progress),
      workFolder_(folder.workFolder()),
      // Describing the input needs none of their types.
      imports_(binds(options) ? readImports(options.imports, options.target)
                              : std::vector<ImportedBinding>()),
      linking_(linkOptionsOf(options, installation, folder)),
      stubs_(prepareStubs(linking_, progress)),
      api_(extractApi(options, stubs_, progress)) {}

std::set<std::string> TargetRun::inputs() const {
  std::set<std::string> inputs;
  for (const auto& files :
       {options_->filesRead, options_->imports, api_.filesRead, stubs_.filesRead()}) {
    for (const std::string& file : files) {
      if (fs::is_regular_file(file) && !file.starts_with(workFolder_.string())) {
        inputs.insert(fs::absolute(file));
      }
    }
  }
  return inputs;
}

Plan TargetRun::plan(const MappingOptions& mapping) {
  const std::string label = labelOf(*options_);
  progress_->begin(fmt::format("{}Mapping to Java (classes: {}, functions: {})", label,
                               api_.records.size(), api_.functions.size()));
  Plan plan = makePlan(api_, facts_, mapping);
  checkPackagesDiffer(plan, mapping.imports);
  progress_->begin(
      fmt::format("{}Compiling the stubs ({})", label,
                  std::ranges::count(plan.stubs.pieces, Piece::Kind::Stub, &Piece::kind)));
  for (int round = 1;; ++round) {
    progress_->finish(fmt::format("plan {}", round));
    const size_t judged = facts_.stubs.size() + facts_.failures.size();
    const bool hasNews = stubs_.probe(api_.compilation, plan.stubs, facts_);
    progress_->finish(
        fmt::format("{} new stubs", facts_.stubs.size() + facts_.failures.size() - judged));
    if (!hasNews) break;
    progress_->advance("mapping again with what the compiler found");
    plan = {};  // so that two plans never take up memory at once
    plan = makePlan(api_, facts_, mapping);
  }
  append(plan.report, reportInitialisers(stubs_.droppedInitialisers()));
  stubs_.relyOn(relianceOf(api_, plan));
  return plan;
}

std::vector<std::string> TargetRun::judge(const Plan& plan) const {
  const LinkAdvice advice = adviseOnMissingSymbols(plan.report, api_, linking_, stubs_);
  checkSomethingIsBound(plan.report, advice.text);
  checkRequirements(plan.report, options_->requirements);
  std::vector<std::string> warnings{advice.isUrgent ? advice.text : "",
                                    adviseOnInitialisers(stubs_.droppedInitialisers())};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace cxxtract
