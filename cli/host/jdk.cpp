#include "cli/host/jdk.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "cli/host/argument_files.h"
#include "cli/host/environment.h"
#include "cli/host/installation.h"
#include "model/basics.h"
#include "stubgen/host/file_cache.h"
#include "stubgen/host/process.h"

namespace cxxtract {
namespace {

constexpr unsigned kOldestJdk = 25;

std::optional<Jdk> inspect(const fs::path& home) {
  std::error_code unreadable;
  if (!fs::exists(home / "bin/javac", unreadable) || !fs::exists(home / "release", unreadable)) {
    return std::nullopt;
  }
  const std::string release = readFile(home / "release");
  llvm::StringRef version = llvm::StringRef(release).split("JAVA_VERSION=\"").second;
  unsigned major = 0;
  if (version.consumeInteger(10, major) || major < kOldestJdk) {
    return std::nullopt;
  }
  return Jdk{home, digest(release)};
}

std::vector<fs::path> candidateHomes() {
  std::vector<fs::path> homes;
  if (const std::string home = environmentVariable("JAVA_HOME"); !home.empty()) {
    homes.push_back(fs::absolute(home));
  }
  if (const std::optional<fs::path> javac = findOnPath("javac")) {
    homes.push_back(fs::canonical(*javac).parent_path().parent_path());
  }
  const fs::path user = environmentVariable("HOME");
  std::vector<fs::path> folders{"/usr/lib/jvm", "/usr/java", "/opt/java", "/opt"};
  if (!user.empty()) {
    folders.insert(folders.end(),
                   {user / ".sdkman/candidates/java", user / ".jdks", user / ".gradle/jdks"});
  }
  for (const fs::path& folder : folders) {
    std::error_code absent;
    std::vector<fs::path> inside(fs::directory_iterator(folder, absent), {});
    std::ranges::sort(inside);
    homes.insert(homes.end(), inside.begin(), inside.end());
  }
  if (const std::optional<fs::path> cache = cacheFolder()) {
    homes.push_back(*cache / "jdk/lib/jvm");  // where ./dev puts one
  }
  return homes;
}

/// An archive of javac's own classes, which halves its start-up. The first run makes it, and moves
/// it into place whole because others may be reading.
class ClassArchive {
 public:
  explicit ClassArchive(const Jdk& jdk) {
    const std::optional<fs::path> cache = cacheFolder();
    std::error_code unwritable;
    if (!cache || (fs::create_directories(*cache, unwritable), unwritable)) {
      return;
    }
    archive_ = *cache / fmt::format("javac-{}.jsa", jdk.identity);
    if (!fs::exists(archive_, unwritable)) {
      draft_ = fmt::format("{}.{}", archive_.string(), llvm::sys::Process::getProcessId());
    }
  }

  void addFlags(std::vector<std::string>& command) const {
    command.emplace_back(
        "-J-Xlog:disable");  // the JVM's remarks on the archive would precede errors
    if (!draft_.empty()) {
      command.push_back("-J-XX:ArchiveClassesAtExit=" + draft_.string());
    } else if (!archive_.empty()) {
      command.push_back("-J-XX:SharedArchiveFile=" + archive_.string());
    }
  }

  /// Returns whether this run had tried to make the archive.
  bool finish(bool succeeded) const {
    std::error_code ignored;
    if (succeeded) {
      fs::rename(draft_, archive_, ignored);
    }
    fs::remove(draft_, ignored);
    return !draft_.empty();
  }

 private:
  fs::path archive_;
  fs::path draft_;
};

fs::path writeArguments(const fs::path& sources, const std::vector<std::string>& modules,
                        const fs::path& classes, const fs::path& workFolder) {
  std::string text = fmt::format(
      "--release {} -encoding UTF-8 -parameters -g -proc:none -nowarn -Xlint:none -Xmaxerrs 10\n"
      "--module-path {} -d {}\n",
      kOldestJdk, quoteWord(fmt::to_string(fmt::join(modules, ":"))), quoteWord(classes));
  for (const std::string& file : listFiles(sources)) {
    text += quoteWord(sources / file) + "\n";
  }
  const fs::path file = workFolder / "javac-arguments";
  writeFile(file, text);
  return file;
}

}  // namespace

Jdk findJdk() {
  if (const std::string home = environmentVariable("CXXTRACT_JAVA_HOME"); !home.empty()) {
    if (const std::optional<Jdk> jdk = inspect(fs::absolute(home))) {
      return *jdk;
    }
    throw UserError(fmt::format(
        "CXXTRACT_JAVA_HOME is {}, which is not a JDK {} or newer. Set it to one, or unset it.",
        home, kOldestJdk));
  }
  for (const fs::path& home : candidateHomes()) {
    if (const std::optional<Jdk> jdk = inspect(home)) {
      return *jdk;
    }
  }
  throw UserError(fmt::format(
      "there is no JDK {0} or newer in JAVA_HOME, on PATH or in /usr/lib/jvm. Install one (such as "
      "openjdk-{0}-jdk-headless), and set JAVA_HOME to it.",
      kOldestJdk));
}

void prepareEnvironmentForJavac() {
  for (const char* name :
       {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"}) {
    unsetenv(name);
  }
  setenv("LC_ALL", "C.UTF-8", 1);  // Java reads file names in the locale's encoding
}

void compileJava(const Jdk& jdk, const fs::path& sources, const std::vector<std::string>& modules,
                 const fs::path& classes, const fs::path& workFolder) {
  // The JVM's optimising compiler pays for itself only in a long run.
  constexpr size_t kManyFiles = 1000;
  const bool isLong = listFiles(sources).size() >= kManyFiles;
  const std::vector<std::string> plain{
      jdk.home / "bin/javac",
      "-J-XX:+UseSerialGC",
      isLong ? "-J-XX:+TieredCompilation" : "-J-XX:TieredStopAtLevel=1",
      "-J-XX:-UsePerfData",
      "-J-Xms128m",
      "-J-Xss64m",
      "@" + writeArguments(sources, modules, classes, workFolder).string()};
  std::vector<std::string> command = plain;
  const ClassArchive archive(jdk);
  archive.addFlags(command);
  ProcessResult result = runProcess(command, workFolder / "javac");
  // A JVM that cannot write the archive fails, though the compilation did not.
  if (archive.finish(result.succeeded) && !result.succeeded) {
    result = runProcess(plain, workFolder / "javac");
  }
  if (!result.succeeded) {
    throw std::runtime_error("javac failed:\n" + result.output + result.errors + result.failure);
  }
}

}  // namespace cxxtract
