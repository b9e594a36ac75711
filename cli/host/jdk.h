// Finds a JDK and runs its compiler.
#pragma once

#include <string>
#include <vector>

#include "cli/host/files.h"

namespace cxxtract {

struct Jdk {
  fs::path home;
  std::string identity;  // changes with any update of it
};

/// The first of JAVA_HOME, PATH and the usual folders that is new enough; CXXTRACT_JAVA_HOME is
/// the only one tried if set. Throws UserError.
Jdk findJdk();

/// Keeps settings meant for the user's own Java from javac. Call it before any thread starts.
void prepareEnvironmentForJavac();

/// Compiles every file under `sources`, against the JARs in `modules`.
void compileJava(const Jdk& jdk, const fs::path& sources, const std::vector<std::string>& modules,
                 const fs::path& classes, const fs::path& workFolder);

}  // namespace cxxtract
