#include "cli/report/link_advice.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "cli/host/files.h"
#include "cli/report/summary.h"

namespace cxxtract {
namespace {

std::vector<std::string> likelyLibraries(const fs::path& header) {
  std::vector<std::string> names;
  for (const fs::path& part : {header.stem(), header.parent_path().filename()}) {
    const std::string lower = llvm::StringRef(part.native()).lower();
    llvm::StringRef bare = lower;
    std::ignore = bare.consume_front("lib") || bare.consume_back("lib");
    names.insert(names.end(), {part, lower, bare.str()});
  }
  return names;
}

/// Of the functions and variables that the headers declare and leave to a library.
size_t countDefined(const Api& api, const StubBuilder& stubs) {
  const auto isDefined = [&](const auto& declaration) {
    return declaration.origin == Origin::Own && stubs.isDefined(declaration.symbol);
  };
  return std::ranges::count_if(api.variables, isDefined) +
         std::ranges::count_if(api.functions, [&](const Function& function) {
           return !function.hasBody && isDefined(function);
         });
}

/// The library's C functions can be called all the same, so it is only for C++ that this throws.
void refuseMicrosoftCxx(const Api& api, const StubBuilder& stubs) {
  const std::optional<fs::path> library = stubs.microsoftCxxLibrary();
  const auto isLeftToLibrary = [](const Function& function) {
    return function.origin == Origin::Own && !function.hasBody && function.symbol.starts_with("_Z");
  };
  const auto isDefined = [&](const Function& function) {
    return isLeftToLibrary(function) && stubs.isDefined(function.symbol);
  };
  if (library && std::ranges::any_of(api.functions, isLeftToLibrary) &&
      std::ranges::none_of(api.functions, isDefined)) {
    throw UserError(fmt::format(
        "{} is a C++ library built by MSVC, whose ABI differs from the MinGW-w64 one that bindings "
        "use. Rebuild it with MinGW-w64, compile its sources with --source, or bind only its C "
        "functions.",
        library->native()));
  }
}

/// One that defines more than `defined`, or nothing.
std::string betterLibrary(const Api& api, LinkOptions linking, size_t defined) {
  linking.sources.clear();
  for (const std::string& candidate : likelyLibraries(api.compilation.headers.front())) {
    linking.libraries = {candidate};
    try {
      if (countDefined(api, StubBuilder(linking)) > defined) {
        return candidate;
      }
    } catch (const UserError&) {
      continue;  // There is no such library.
    }
  }
  return "";
}

}  // namespace

LinkAdvice adviseOnMissingSymbols(const std::vector<ReportEntry>& report, const Api& api,
                                  const LinkOptions& linking, const StubBuilder& stubs) {
  const size_t count = countMissingSymbols(report);
  if (count == 0) {
    return {};
  }
  refuseMicrosoftCxx(api, stubs);
  const std::string missing = count == 1 ? "1 API point has a missing symbol"
                                         : fmt::format("{} API points have missing symbols", count);
  const size_t defined = countDefined(api, stubs);
  if (linking.libraries.empty() && linking.sources.empty()) {
    const std::string library = betterLibrary(api, linking, defined);
    return {fmt::format("{}, and no library was given. Add -l {}, or else --pkg-config NAME or "
                        "--source FILE.",
                        missing, library.empty() ? "NAME" : library),
            true};
  }
  // No library is expected to have each specialisation that the tool tries.
  const size_t expected = std::ranges::count_if(report, [](const ReportEntry& entry) {
    return entry.skip && entry.skip->reason == SkipReason::MissingSymbol && !entry.isTemplated &&
           !entry.isImplicit && !entry.isNeighbour && entry.kind != ReportKind::Subclass &&
           entry.kind != ReportKind::Destructor;
  });
  std::string fix =
      "Check that -l names the library of these headers, and that --language and -D are those it "
      "was compiled with.";
  if (linking.libraries.empty() || expected <= defined) {
    return {fmt::format("{}. {}", missing, fix)};
  }
  if (const std::string library = betterLibrary(api, linking, defined); !library.empty()) {
    fix = fmt::format("Add -l {}.", library);
  }
  const std::string named = fmt::format("-l {}", fmt::join(linking.libraries, " -l "));
  if (defined == 0 && !stubs.usesUsersCode()) {
    throw UserError(
        fmt::format("none of the headers' symbols was found in {}: {}. {}", named, missing, fix));
  }
  return {
      fmt::format("most of the headers' symbols were not found in {}: {}. {}", named, missing, fix),
      true};
}

}  // namespace cxxtract
