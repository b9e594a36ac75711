#include "cli/output/imports.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/host/files.h"
#include "metadata/jar/jar.h"
#include "metadata/jar/types_file.h"

namespace cxxtract {
namespace {

fs::path bindingIn(const fs::path& folder) {
  std::vector<fs::path> jars;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == ".jar" && file.filename() != "cxxtract-runtime.jar") {
      jars.push_back(file);
    }
  }
  if (jars.size() != 1) {
    throw UserError(fmt::format("--import {}: that folder has {} bindings. Name the JAR of one.",
                                folder.string(), jars.size()));
  }
  return jars.front();
}

}  // namespace

void resolveImports(std::vector<std::string>& imports, const OutputFolder& folder) {
  std::vector<std::string> jars;
  for (const std::string& given : imports) {
    const fs::path jar = fs::weakly_canonical(
        fs::absolute(fs::is_directory(given) ? bindingIn(given) : fs::path(given)));
    if (folder.hasOutput(jar)) {
      throw UserError(fmt::format(
          "--import {}: this run would replace it. Give each binding its own --output.", given));
    }
    if (std::ranges::find(jars, jar.string()) == jars.end()) {
      jars.push_back(jar);
    }
  }
  imports = jars;
}

std::vector<ImportedBinding> readImports(const std::vector<std::string>& jars,
                                         const Target& target) {
  std::vector<ImportedBinding> imports;
  std::map<std::string, std::string> requirers;  // from a module to a JAR that needs it
  for (const std::string& jar : jars) {
    imports.push_back(readTypes(jar, target.name));
    for (const std::string& module : imports.back().requiredModules) {
      requirers.emplace(module, jar);
    }
    if (std::ranges::count(imports, imports.back().module, &ImportedBinding::module) > 1) {
      throw UserError(fmt::format("--import {}: another import has the package {} too. Keep one.",
                                  jar, imports.back().module));
    }
  }
  for (const auto& [module, jar] : requirers) {
    if (std::ranges::count(imports, module, &ImportedBinding::module) == 0) {
      throw UserError(fmt::format(
          "--import {}: it uses the binding with the package {}. Import that too.", jar, module));
    }
  }
  return imports;
}

std::vector<fs::path> unpackStubDlls(const std::vector<std::string>& jars, const Target& target,
                                     const fs::path& folder) {
  std::vector<fs::path> dlls;
  if (!target.is(Target::System::Windows)) {
    return dlls;
  }
  for (const std::string& jar : jars) {
    const std::string glob = fmt::format("META-INF/cxxtract/*/{}/*_stubs.dll", target.name);
    for (const auto& [entry, bytes] : readJar(jar, glob)) {
      dlls.push_back(folder / fs::path(entry).filename());
      writeFile(dlls.back(), bytes);
    }
  }
  return dlls;
}

void checkPackagesDiffer(const Plan& plan, const std::vector<ImportedBinding>& imports) {
  std::set<std::string> taken;
  for (const ImportedBinding& binding : imports) {
    taken.insert(binding.module);
    for (const ImportedClass& type : binding.classes) {
      taken.insert(type.name.package);
    }
  }
  for (const JavaClass& type : plan.classes) {
    if (taken.contains(type.name.package)) {
      throw UserError(fmt::format(
          "an imported binding has the package {} too. Choose another with --target-package.",
          type.name.package));
    }
  }
}

}  // namespace cxxtract
