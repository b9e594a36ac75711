// The Doxygen commands that begin a block of a comment.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cxxtract {

enum class CommandAction : std::uint8_t {
  Brief,
  Details,
  Parameter,
  Result,
  ResultValue,
  Exception,
  Deprecation,
  Labelled,
  Title,
  Section,  // a title after an anchor's name
  Item,
  Code,
  Drop,  // with the rest of its line: it arranges Doxygen's own pages
};

struct CommentCommand {
  CommandAction action;
  std::string_view name;
  std::string_view text;  // a label, or the command that ends the code
};

/// The command that a text starts with, after `\` or `@`.
std::optional<CommentCommand> commandAt(std::string_view text);

/// Where the next one is after a line's first character, or else the line's size.
size_t nextCommand(std::string_view line);

}  // namespace cxxtract
