#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/thread.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "cli/driver.h"
#include "cli/host/jdk.h"
#include "cli/host/resource_limits.h"
#include "cli/host/signals.h"
#include "cli/host/terminal.h"
#include "cli/options/command_line.h"
#include "cli/report/explain.h"
#include "cli/report/report.h"
#include "stubgen/host/crash_guard.h"

namespace cxxtract {
namespace {

constexpr unsigned kStackBytes = 512U << 20U;  // Clang and the stages recurse as deep as the input

void serve(const PrintRequest& request) { fmt::print("{}", request.text); }

void serve(const ExplainRequest& request) {
  const fs::path file = fs::path(request.output) / "report.json";
  if (!fs::exists(file)) {
    throw UserError(fmt::format(
        "there is no {}. Bind a header first, or name its output folder with -o.", file.string()));
  }
  fmt::print("{}", explain(parseReport(readFile(file)), request.name));
}

void serve(const Options& options) {
  const auto usual = options.verbose ? spdlog::level::debug : spdlog::level::info;
  spdlog::set_level(options.quiet ? spdlog::level::warn : usual);
  bindHeaders(options);
}

/// A full disk can stop any stage or program, and each tells of it in its own way.
bool isAboutSpace(std::string_view message) {
  return std::ranges::any_of(std::array{ENOSPC, EDQUOT, EFBIG}, [&](int code) {
    return message.find(std::generic_category().message(code)) != std::string_view::npos;
  });
}

std::string explainFailure(const std::exception& error) {
  const std::string message = error.what();
  if (isAboutSpace(message)) {
    return message +
           "\nThe output folder is full. Free some space, or choose another with --output.";
  }
  const bool isExpected = dynamic_cast<const UserError*>(&error) != nullptr ||
                          dynamic_cast<const std::system_error*>(&error) != nullptr;
  return isExpected ? message
                    : message +
                          "\nThis is a fault in cxxtract. Please report it with the header; "
                          "--exclude on the declaration may get you past it.";
}

int run(const std::vector<std::string>& arguments) {
  const SignalStack signalStack;
  try {
    std::visit([](const auto& request) { serve(request); }, parseCommandLine(arguments));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    spdlog::error(explainFailure(error));
    return EXIT_FAILURE;
  }
}

}  // namespace
}  // namespace cxxtract

int main(int argc, char** argv) {
  llvm::sys::PrintStackTraceOnErrorSignal(argv[0]);
  llvm::setBugReportMsg("This is a fault in cxxtract. Please report it with the header.\n");
  cxxtract::surviveFileSizeLimit();
  cxxtract::setUpLog();
  cxxtract::giveUpWhenAllocationFails();
  cxxtract::prepareEnvironmentForJavac();
  int status = EXIT_FAILURE;
  llvm::thread worker(std::optional(cxxtract::kStackBytes),
                      [&] { status = cxxtract::run({argv + 1, argv + argc}); });
  cxxtract::leaveSignalsToOtherThreads();
  worker.join();
  return status;
}
