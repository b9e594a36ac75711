#include "metadata/source/java_printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "metadata/javadoc/javadoc_text.h"
#include "metadata/source/file_printer.h"
#include "metadata/source/nullness.h"

namespace cxxtract {
namespace {

constexpr std::string_view kReadingGuide = R"( *
 * <p>Names are those of the headers. A class is an interface, and its constructors are the static
 * methods {@code create}. A field {@code x} is {@code x()} and {@code x(value)}. An object that Java
 * owns is destroyed by {@code close()}, or once it is unreachable; one that it borrows throws after
 * its owner is closed.
)";

std::string folderOf(std::string package) {
  std::ranges::replace(package, '.', '/');
  return package;
}

/// By package, the names of the headers that it has declarations from.
using Packages = std::map<std::string, std::set<std::string>>;

Packages packagesOf(const Plan& plan) {
  Packages packages;
  for (const JavaClass& type : plan.classes) {
    std::set<std::string>& headers = packages[type.name.package];
    const auto add = [&](const auto& member) {
      const std::string& path = member.doc.position.file;
      if (!path.empty()) headers.insert(codeSpan(path.substr(path.rfind('/') + 1)));
    };
    std::ranges::for_each(type.fields, add);
    std::ranges::for_each(type.methods, add);
  }
  return packages;
}

TextFile printPackage(const std::string& package, const std::set<std::string>& headers) {
  std::string text = fmt::format("{}/**\n", kGeneratedNotice);
  if (headers.size() == 1) {
    text += fmt::format(" * What {} declares, as Java.\n", *headers.begin());
  } else if (headers.empty()) {
    text += " * Types that the library mentions, as Java.\n";
  } else {
    text += fmt::format(" * What {} headers declare, as Java.\n *\n * <p>They are {}.\n",
                        headers.size(), fmt::join(headers, ",\n * "));
  }
  return {folderOf(package) + "/package-info.java",
          fmt::format("{}{} */\npackage {};\n", text, kReadingGuide, package)};
}

TextFile printModule(const Plan& plan, const Packages& packages) {
  std::string text = fmt::format(
      "{}/** The library {}, as Java. */\n@SuppressWarnings(\"module\")\n"
      "module {} {{\n  requires transitive org.cxxtract;\n",
      kGeneratedNotice, codeSpan(plan.name), plan.javaPackage);
  for (const std::string& module : plan.requiredModules) {
    text += fmt::format("  requires transitive {};\n", module);
  }
  text += '\n';
  for (const auto& entry : packages) text += fmt::format("  exports {};\n", entry.first);
  return {"module-info.java", text + "}\n"};
}

}  // namespace

std::vector<TextFile> printJava(const Plan& plan, const Fingerprinter& fingerprintOf) {
  const JavaIndex index(plan.classes);
  const JavadocLinks links(plan.classes, index);
  const Packages packages = packagesOf(plan);
  std::vector<TextFile> files = nullnessDeclarations();
  files.push_back(printModule(plan, packages));
  for (const auto& [package, headers] : packages) files.push_back(printPackage(package, headers));
  std::map<size_t, const JavaClass*> withFingerprint;
  for (const JavaClass& type : plan.classes) {
    if (type.name.outer()) continue;
    if (hasAnnotation<at::Library>(type.annotations)) withFingerprint[files.size()] = &type;
    files.push_back({fmt::format("{}/{}.java", folderOf(type.name.package), type.name.path),
                     printFile(type, index, links, "")});
  }
  const std::string fingerprint = fingerprintOf(files);
  for (const auto& [at, type] : withFingerprint) {
    files[at].text = printFile(*type, index, links, fingerprint);
  }
  return files;
}

}  // namespace cxxtract
