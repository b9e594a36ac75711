// The structure of a comment in Doxygen, Markdown or plain text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cxxtract {

struct CommentBlock {
  enum class Kind : std::uint8_t { Paragraph, Heading, Bullet, Numbered, Code };

  Kind kind = Kind::Paragraph;
  std::string label;  // the "Note" of a paragraph
  std::string text;   // one line with its inline markup; the lines of code
  size_t indent = 0;  // tells which items are nested
};

using CommentBlocks = std::vector<CommentBlock>;

struct CommentTag {
  std::string name;  // of a parameter, with commas between several; or of an exception's type
  CommentBlocks blocks;
};

struct Comment {
  CommentBlocks description;  // the brief one first
  std::vector<CommentTag> parameters;
  CommentBlocks result;
  std::vector<CommentTag> exceptions;
  std::optional<CommentBlocks> deprecation;
};

/// Takes any text, markers included. Every block has text or a label.
Comment parseComment(std::string_view text);

}  // namespace cxxtract
