// --import: finds the other bindings, and checks that they fit together.
#pragma once

#include <string>
#include <vector>

#include "cli/output/output_folder.h"
#include "model/imported_binding.h"
#include "model/plan.h"

namespace cxxtract {

/// Makes each absolute, and replaces an output folder with its binding's JAR. Throws UserError for
/// a JAR that a run into `folder` would delete.
void resolveImports(std::vector<std::string>& imports, const OutputFolder& folder);

/// Throws UserError unless each is a binding for the target, and what it imports is among them.
std::vector<ImportedBinding> readImports(const std::vector<std::string>& jars,
                                         const Target& target);

/// Writes their stub DLLs into a folder, if the target is Windows.
std::vector<fs::path> unpackStubDlls(const std::vector<std::string>& jars, const Target& target,
                                     const fs::path& folder);

/// Throws UserError if the plan has a package of theirs, which Java's modules forbid.
void checkPackagesDiffer(const Plan& plan, const std::vector<ImportedBinding>& imports);

}  // namespace cxxtract
