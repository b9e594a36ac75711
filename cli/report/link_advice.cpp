#include "cli/report/link_advice.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "cli/host/files.h"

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

bool definesSomeFunction(const std::string& library, const Api& api, LinkOptions linking) {
  linking.libraries = {library};
  try {
    const StubBuilder trial(std::move(linking));
    return std::ranges::any_of(api.functions, [&](const Function& function) {
      return function.origin == Origin::Own && !function.hasBody &&
             trial.isDefined(function.symbol);
    });
  } catch (const UserError&) {
    return false;  // There is no such library.
  }
}

}  // namespace

bool linksNothing(const LinkOptions& linking) {
  return linking.libraries.empty() && linking.sources.empty();
}

std::string adviseOnMissingSymbols(size_t count, const Api& api, const LinkOptions& linking) {
  const std::string missing = count == 1 ? "1 API point has a missing symbol"
                                         : fmt::format("{} API points have missing symbols", count);
  if (!linksNothing(linking)) {
    return missing +
           ". Check that -l names the library of these headers, and that --language is the one it "
           "was compiled in.";
  }
  std::string library = "NAME";
  for (const std::string& candidate : likelyLibraries(api.compilation.headers.front())) {
    if (definesSomeFunction(candidate, api, linking)) {
      library = candidate;
      break;
    }
  }
  return fmt::format(
      "{}, and no library was given. Add -l {}, or else --pkg-config NAME or --source FILE.",
      missing, library);
}

std::string adviseOnInitialisers(const std::set<std::string>& dropped) {
  if (dropped.empty()) {
    return "";
  }
  return fmt::format(
      "These static initialisers of the headers will not run, since a symbol is missing. Add the "
      "library or file that defines it, with -l or --source.\n  {}",
      fmt::join(dropped, "\n  "));
}

}  // namespace cxxtract
