#include "metadata/javadoc.h"

#include <fmt/format.h>

#include <filesystem>
#include <string_view>

namespace cxxtract {
namespace {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      html += ' ';
    } else if (std::string_view("<>&@\\/{}").find(c) != std::string_view::npos) {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else {
      html += c;
    }
  }
  return html;
}

}  // namespace

std::vector<JavaCode> javadocLines(const JavaDoc& doc, const JavaClass& /*owner*/,
                                   const JavaMethod* /*method*/, const JavaIndex& /*index*/) {
  std::vector<JavaCode> lines;
  if (!doc.signature.empty()) {
    lines.push_back(fmt::format(
        "<code>{}</code> ({}:{})", escaped(doc.signature),
        escaped(std::filesystem::path(doc.position.file).filename().string()), doc.position.line));
  }
  for (const std::string& note : doc.notes) lines.push_back("<p>" + escaped(note));
  if (doc.deprecation) lines.push_back("@deprecated " + escaped(*doc.deprecation));
  return lines;
}

}  // namespace cxxtract
