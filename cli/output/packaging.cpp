#include "cli/output/packaging.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <future>
#include <map>

#include "cli/report/report.h"
#include "metadata/jar/jar.h"
#include "metadata/jar/types_file.h"
#include "metadata/platforms/merged_plan.h"
#include "metadata/source/java_printer.h"
#include "metadata/source/nullness.h"
#include "stubgen/leaf/leaf_file.h"

namespace cxxtract {
namespace {

/// Covers what the two halves must agree on, and no path, so that JARs of several machines merge.
std::string fingerprintOf(const std::vector<TextFile>& java,
                          const std::vector<NativeHalf>& natives) {
  std::string text;
  for (const NativeHalf& native : natives) {
    for (const Piece& piece : native.plan.stubs.pieces) {
      text += digest(piece.code);
    }
  }
  for (const TextFile& file : java) {
    text += digest(file.text);
  }
  return digest(CXXTRACT_VERSION + text);
}

void writeFiles(const fs::path& folder, const std::vector<TextFile>& files) {
  for (const TextFile& file : files) {
    writeFile(folder / file.path, file.text);
  }
}

JarEntries readEntries(const fs::path& folder) {
  JarEntries entries;
  for (const std::string& file : listFiles(folder)) {
    entries[file] = readFile(folder / file);
  }
  return entries;
}

void addNativeCode(const fs::path& folder, const fs::path& stubLibrary,
                   const std::vector<fs::path>& bundled, JarEntries& entries) {
  entries[folder / stubLibrary.filename()] = readFile(stubLibrary);
  std::string& searchOrder = entries[folder / "bundled.txt"];
  for (const fs::path& library : bundled) {
    entries[folder / library.filename()] = readFile(library);
    searchOrder += library.filename().string() + "\n";
  }
}

/// Links it, stages its files, and gives its entries of a JAR. With several targets, the files of
/// each are in a folder of its name.
JarEntries stageNativeHalf(const Plan& plan, const NativeHalf& native,
                           const std::string& fingerprint, const Packaging& packaging) {
  const auto& [target, own, facts, stubs] = native;
  const bool isAlone = packaging.options.targets.size() == 1;
  const fs::path stage = packaging.folder.stagingFolder();
  const fs::path folder = isAlone ? stage : stage / target.name;
  const fs::path stubLibrary = folder / target.libraryFile(plan.name + "_stubs");
  fs::create_directories(folder);
  stubs.link(own.stubs, fingerprint, stubLibrary);
  writeFiles(stage / "src/cpp" / (isAlone ? "" : target.name),
             stubs.printSources(own.stubs, plan.name, fingerprint));
  const std::vector<fs::path> bundled = stubs.bundledLibraries();
  for (const fs::path& library : bundled) {
    const bool isMade = library.native().starts_with(packaging.folder.workFolder().native());
    spdlog::info("Bundling {}", (isMade ? library.filename() : library).string());
    // For cxxtract.library.path, since Windows has no C++ runtime of its own.
    if (target.is(Target::System::Windows)) {
      writeFile(folder / library.filename(), readFile(library));
    }
  }

  JarEntries entries;
  const fs::path resources = fs::path("META-INF/cxxtract") / plan.name / target.name;
  if (isAlone) {
    entries[resources.parent_path() / kTypesFile] = printTypes(plan);
  } else {
    entries[resources / kTypesFile] = printTypes(viewOf(plan, own));
    writeFile(folder / "report.json", printReport(own.report));
  }
  entries[resources / "leaves"] = packLeaves(own.stubs, facts, stubs.shortcuts());
  addNativeCode(resources, stubLibrary, bundled, entries);
  return entries;
}

/// `javac` 25 crashes when an error mentions a type whose annotation's class is missing. With this
/// extension `-cp 'out/*'` finds the classes, while the module path and a copy of `*.jar` do not.
void moveNullnessClasses(JarEntries& classes, const fs::path& stage) {
  JarEntries standIns;
  for (const TextFile& declaration : nullnessDeclarations()) {
    standIns.insert(classes.extract(fs::path(declaration.path).replace_extension(".class")));
  }
  writeJar(stage / "nullness.JAR", standIns);
}

/// An array of numbers or pointers may grow, and nothing in it moves.
bool hasFixedLayout(const Type& type) {
  return type.size != 0 && (!type.is(Type::Kind::Array) || type.inner->is(Type::Kind::Record));
}

/// The other claims do no harm if they are wrong: something is then kept for too long.
bool isRiskyReading(const ReportedClaim& claim) {
  return claim.evidence == Evidence::MachineCode &&
         (claim.fate == Fate::Owned || claim.fate == Fate::Transient);
}

}  // namespace

Reliance relianceOf(const Api& api, const Plan& plan) {
  Reliance reliance{.imports = plan.requiredModules};
  for (const Record& record : api.records) {
    if (record.isComplete && !record.typeInfoName.empty()) {
      reliance.objects.insert("_ZTV" + record.typeInfoName);
    }
  }
  for (const Variable& variable : api.variables) {
    if (!variable.symbol.empty() && hasFixedLayout(*variable.type)) {
      reliance.objects.insert(variable.symbol);
    }
  }
  reliance.isCodeRead = std::ranges::any_of(plan.report, [](const ReportEntry& entry) {
    return std::ranges::any_of(entry.contracts, isRiskyReading);
  });
  return reliance;
}

void stageOutputs(const Plan& plan, const std::vector<NativeHalf>& natives,
                  const Packaging& packaging, Progress& progress) {
  const fs::path stage = packaging.folder.stagingFolder();
  const fs::path work = packaging.folder.workFolder();
  const fs::path& runtimeJar = packaging.installation.runtimeJar;
  std::string fingerprint;
  const std::vector<TextFile> java = printJava(plan, [&](const std::vector<TextFile>& files) {
    return fingerprint = fingerprintOf(files, natives);
  });
  writeFiles(stage / "src/java", java);
  fs::remove_all(work / "classes");  // of an earlier attempt
  progress.finish("Java sources");
  progress.begin(fmt::format("Linking the stubs, and compiling the Java ({} files)", java.size()));
  std::future<void> javac = std::async(std::launch::async, [&] {
    std::vector<std::string> modules = packaging.options.imports;
    modules.push_back(runtimeJar);
    compileJava(packaging.jdk, stage / "src/java", modules, work / "classes", work);
  });
  std::map<std::string, JarEntries> nativeEntries;
  for (const NativeHalf& native : natives) {
    nativeEntries[native.target.name] = stageNativeHalf(plan, native, fingerprint, packaging);
  }
  writeJar(stage / "src" / (plan.name + "-sources.jar"), readEntries(stage / "src/java"));
  writeFile(stage / "report.json", printReport(plan.report));
  writeFile(stage / runtimeJar.filename(), readFile(runtimeJar));
  progress.finish("link and report");
  javac.get();
  progress.finish("the rest of javac");

  JarEntries classes = readEntries(work / "classes");
  moveNullnessClasses(classes, stage);
  JarEntries entries = classes;
  for (auto& [target, own] : nativeEntries) {
    entries.insert(own.begin(), own.end());
    if (packaging.options.jarPerTarget) {
      own.insert(classes.begin(), classes.end());
      fs::create_directories(stage / target);
      writeJar(stage / target / (plan.name + ".jar"), own);
    }
  }
  writeJar(stage / (plan.name + ".jar"), entries);
  progress.finish("JAR");
}

}  // namespace cxxtract
