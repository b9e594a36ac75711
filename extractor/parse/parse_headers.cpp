#include "extractor/parse/parse_headers.h"

#include <clang/Basic/DiagnosticLex.h>
#include <fmt/format.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "compiler/flags.h"
#include "extractor/parse/language_detection.h"
#include "extractor/parse/layout_rules.h"
#include "extractor/parse/modules.h"
#include "model/text.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

struct Dialect {
  Language language;
  std::string standard;
  bool delaysTemplates = false;
};

constexpr const char* kDefaultCxx = "gnu++20";
constexpr const char* kDefaultC = "gnu17";

/// Reading a pipe or a device may never end.
void checkIsHeader(const std::string& header) {
  constexpr std::uintmax_t kMostMegabytes = 256;
  std::error_code absent;
  if (fs::is_other(header, absent)) {
    throw UserError(fmt::format(
        "{} is a pipe or a device, and a header has to be a file. Save it as one.", header));
  }
  if (const auto size = fs::file_size(header, absent); !absent && size > kMostMegabytes << 20U) {
    throw UserError(fmt::format("{} is over {} MB, the limit for a header. Check the name.", header,
                                kMostMegabytes));
  }
}

std::string includeOf(const std::string& header) {
  checkIsHeader(header);
  if (header.starts_with('<') && header.ends_with('>')) {
    return includeLine(header.substr(1, header.size() - 2), HeaderName::OnIncludePath);
  }
  std::error_code ignored;
  return fs::is_regular_file(header, ignored) ? includeLine(absolutePath(header))
                                              : includeLine(header, HeaderName::OnIncludePath);
}

bool isNamedAsCxx(llvm::StringRef header) {
  const std::string extension = llvm::sys::path::extension(header.rtrim('>')).lower();
  return !extension.empty() && extension != ".h" && extension != ".c";
}

/// The flags with absolute paths, so that they hold in any working folder.
std::vector<std::string> absoluteFlags(const std::vector<std::string>& flags) {
  constexpr std::array<llvm::StringRef, 6> kPathFlags = {"-I",         "-isystem", "-iquote",
                                                         "-idirafter", "-include", "-imacros"};
  std::vector<std::string> result;
  for (size_t i = 0; i < flags.size(); ++i) {
    const llvm::StringRef flag = flags[i];
    const auto* const prefix =
        llvm::find_if(kPathFlags, [&](auto p) { return flag.starts_with(p); });
    if (prefix == kPathFlags.end() || (flag == *prefix && i + 1 == flags.size())) {
      result.push_back(flag.str());
      continue;
    }
    const std::string path = flag == *prefix ? flags[++i] : flag.substr(prefix->size()).str();
    std::error_code ignored;
    result.push_back(prefix->str() + (fs::exists(path, ignored) ? absolutePath(path) : path));
  }
  return result;
}

/// What to try, most likely first.
std::vector<Dialect> dialectsFor(const ExtractOptions& options) {
  using enum Language;
  if (options.standard) {
    const Language implied = llvm::StringRef(*options.standard).contains("++") ? Cxx : C;
    return {{.language = options.language.value_or(implied), .standard = *options.standard}};
  }
  std::vector<Dialect> dialects = {{Cxx, kDefaultCxx}, {C, kDefaultC},   {Cxx, "gnu++17"},
                                   {Cxx, "gnu++23"},   {Cxx, "gnu++14"}, {C, "gnu23"},
                                   {Cxx, "gnu++98"},   {C, "gnu89"}};
  if (options.language || std::ranges::any_of(options.headers, isNamedAsCxx)) {
    std::erase_if(dialects, [&](auto& d) { return d.language != options.language.value_or(Cxx); });
  }
  return dialects;
}

/// A folder that would make `#include <name>` work: near the includer, or among the system's.
std::string folderWith(const std::string& name, const fs::path& includer, const Target& target) {
  std::error_code ignored;
  for (fs::path up = includer.parent_path(); up.has_relative_path(); up = up.parent_path()) {
    if (fs::is_regular_file(up / name, ignored)) return up;
  }
  const fs::path system = target.sysroot + "/usr/include";
  if (fs::is_regular_file(system / name, ignored)) return system;  // which Windows does not search
  for (const auto& entry : fs::directory_iterator(system, ignored)) {
    if (fs::is_regular_file(entry.path() / name, ignored)) return entry.path();
  }
  return {};
}

bool isMissingFile(const ClangError& error) {
  return error.id == clang::diag::err_pp_file_not_found ||
         error.id == clang::diag::err_pp_file_not_found_angled_include_not_fatal;
}

std::string explainMissingFile(const ClangError& error, const Target& target) {
  const std::string& name = error.argument;
  if (std::error_code absent; fs::is_directory(name, absent)) {
    return fmt::format("'{0}' is a folder. Name the headers in it, as in {0}/*.h.", name);
  }
  const std::string folder = folderWith(name, error.position.file, target);
  const std::string fix =
      folder.empty() ? "Check the name, install the library's development package, or give its "
                       "folder with -I or --pkg-config."
                     : fmt::format("It is in {0}: add `-I {0}`.", folder);
  if (error.position.file.starts_with('<')) {
    return fmt::format("header '{}' not found, as a file or on the include path.\n{}", name, fix);
  }
  return fmt::format("{}:{}: included file '{}' not found.\n{}", error.position.file,
                     error.position.line, name, fix);
}

/// UTF-16 and nearly every binary format have a zero byte.
std::string fileThatIsNotText(const TranslationUnit& unit, const ClangError& error) {
  for (const Inclusion& inclusion : llvm::reverse(unit.inclusions())) {
    const llvm::StringRef name = inclusion.file.getName();
    const bool isSuspect = error.id == clang::diag::err_unsupported_bom
                               ? llvm::StringRef(error.message).contains(name)
                               : name == error.position.file;
    if (!isSuspect) continue;
    const auto bytes = llvm::MemoryBuffer::getFile(name);
    return bytes && (*bytes)->getBuffer().contains('\0') ? name.str() : "";
  }
  return {};
}

std::string explain(const TranslationUnit& unit, const ClangError& error) {
  if (isMissingFile(error)) return explainMissingFile(error, unit.target());
  if (const std::string file = fileThatIsNotText(unit, error); !file.empty()) {
    return fmt::format(
        "{} is UTF-16 or binary, which compilers do not read.\nSave a header as UTF-8, as `iconv "
        "-f UTF-16 -t UTF-8` does. A library goes after -l.",
        file);
  }
  if (!unit.recursiveHeader().empty()) {
    return fmt::format(
        "{} includes itself, directly or through other headers.\nRemove that #include, or put "
        "`#pragma once` at the top of the header.\n{}:{}: {}",
        unit.recursiveHeader(), error.position.file, error.position.line, error.message);
  }
  if (unit.hasExpandedTooFar()) {
    return fmt::format(
        "{}:{}: {}, which is the limit.\nMake it expand less, or bind a header without it.",
        error.position.file, error.position.line, error.message);
  }
  llvm::StringRef printed = error.printed;
  if (printed.starts_with("In file included from <")) printed = printed.split('\n').second;
  return fmt::format(
      "the headers do not compile as {}:\n{}\nFix that line, or give what the header expects: a "
      "header to come before it, -D, -I, --std or --language.",
      unit.isCxx() ? "C++" : "C", printed.str());
}

/// The dialect that reads furthest into the file is the one whose error the user needs.
bool isFurther(const ClangError& error, const ClangError& other) {
  return error.position.file == other.position.file && error.position.line > other.position.line;
}

std::string includesOf(const ExtractOptions& options) {
  std::string source;
  for (const std::string& header : options.headers) source += includeOf(header);
  return source;
}

LayoutRules layoutRulesIn(const std::string& standard, const ExtractOptions& options) {
  // Another standard than the default is one that the headers need.
  return layoutRulesFor(options.compilers, standard, options.standard || standard != kDefaultCxx);
}

std::unique_ptr<TranslationUnit> parseAs(const Dialect& dialect, const ExtractOptions& options,
                                         const std::vector<std::string>& lastFlags = {}) {
  Compilation settings{.language = dialect.language,
                       .flags = {"-std=" + dialect.standard},
                       .target = options.target,
                       .layoutRule = layoutRulesIn(dialect.standard, options).least,
                       .delaysTemplates = dialect.delaysTemplates};
  append(settings.flags, absoluteFlags(options.flags));
  return std::make_unique<TranslationUnit>(std::move(settings), includesOf(options), lastFlags);
}

void refuseIfOnlyOldCxx(const TranslationUnit& unit, const Dialect& dialect,
                        const ExtractOptions& options) {
  if (!isRaised(unit.compilation()) ||
      parseAs(dialect, options, {"-std=" + dialect.standard})->error()) {
    return;
  }
  const ClangError& error = *unit.error();
  throw UserError(fmt::format(
      "the headers compile only as C++98: {}:{}: {}\nThe stubs need C++11. Rename what uses one of "
      "its keywords, or give --language c if the headers are C.",
      error.position.file, error.position.line, error.message));
}

}  // namespace

LayoutRule mostLayoutRule(const TranslationUnit& unit, const ExtractOptions& options) {
  const std::string flag = unit.compilation().flags.front();
  return layoutRulesIn(flag.substr(flag.find('=') + 1), options).most;
}

std::optional<std::string> provenStandard(const ExtractOptions& options) {
  if (options.standard || !parseAs({Language::Cxx, "gnu++17"}, options)->error() ||
      parseAs({Language::Cxx, kDefaultCxx}, options)->error()) {
    return std::nullopt;
  }
  return kDefaultCxx;
}

std::unique_ptr<TranslationUnit> parseHeaders(const ExtractOptions& options) {
  if (options.headers.empty()) throw UserError("no header was given. Name at least one.");
  std::vector<Dialect> dialects = dialectsFor(options);
  const bool mayBeC = dialects.back().language == Language::C;
  std::optional<ClangError> best;
  std::string explanation;
  for (size_t next = 0; next < dialects.size(); ++next) {
    const Dialect dialect = dialects[next];
    const bool isDefault = dialect.standard == kDefaultCxx || dialect.standard == kDefaultC;
    if (best && isMissingFile(*best) && !isDefault) break;
    auto unit = parseAs(dialect, options);
    if (next == 0) refuseModules(*unit);
    if (const auto& error = unit->error()) {
      if (unit->hasExpandedTooFar()) throw UserError(explain(*unit, *error));
      refuseIfOnlyOldCxx(*unit, dialect, options);
      // GCC finds most such errors only when the template is used. That is the last resort.
      if (error->isInTemplateBody && !dialect.delaysTemplates) {
        dialects.push_back({dialect.language, dialect.standard, /*delaysTemplates=*/true});
      }
      if (!best || isFurther(*error, *best) ||
          (dialect.delaysTemplates && best->isInTemplateBody)) {
        best = error;
        explanation = explain(*unit, *error);
      }
      continue;
    }
    if (!best && mayBeC && unit->isCxx() && looksLikeC(*unit, options)) {
      if (auto asC = parseAs({Language::C, kDefaultC}, options); !asC->error()) {
        return asC;
      }
    }
    if (best && !isDefault && options.note) {
      options.note(fmt::format(
          "using --std {}, since the headers do not compile with the default ({}:{}: {}).",
          dialect.standard, best->position.file, best->position.line, best->message));
    }
    if (best && dialect.delaysTemplates && options.note) {
      options.note(
          fmt::format("{}:{}: a template has an error, so all templates are read after the last "
                      "header. One may "
                      "then call an overload that is declared below it.",
                      best->position.file, best->position.line));
    }
    return unit;
  }
  throw UserError(explanation);
}

}  // namespace cxxtract
