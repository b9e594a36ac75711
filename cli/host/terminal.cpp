#include "cli/host/terminal.h"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <memory>

namespace cxxtract {
namespace {

/// Progress is a plain line, and anything else looks like a compiler's message.
class Formatter : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& text) override {
    (message.level <= spdlog::level::info ? progress_ : problem_).format(message, text);
  }

  [[nodiscard]] std::unique_ptr<spdlog::formatter> clone() const override {
    return std::make_unique<Formatter>();
  }

 private:
  spdlog::pattern_formatter progress_{"%v"};
  spdlog::pattern_formatter problem_{"cxxtract: %^%l:%$ %v"};
};

}  // namespace

void setUpLog() {
  spdlog::set_default_logger(spdlog::stderr_color_mt("cxxtract"));
  spdlog::set_formatter(std::make_unique<Formatter>());
}

}  // namespace cxxtract
