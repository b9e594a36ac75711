// Text as Javadoc's HTML. Whatever goes in, what comes out can neither end a comment, nor start a
// tag, an element or a Unicode escape that is not made here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "metadata/javadoc/javadoc_links.h"
#include "model/java.h"

namespace cxxtract {

std::string escapedHtml(std::string_view text);

/// In the font of code. Empty for blank text.
std::string codeSpan(std::string_view text);

std::vector<std::string> codeBlock(std::string_view code);

/// The tool's own words, in which only backquotes mean something.
std::string renderSentence(std::string_view text);

/// Renders a paragraph's emphasis, code, addresses and names of bound things.
SourceText renderInline(std::string_view text, const JavadocLinks& links, const JavaClass& from);

}  // namespace cxxtract
