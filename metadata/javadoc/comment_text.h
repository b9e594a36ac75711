// The words of a C or C++ comment, without its markers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cxxtract {

/// Puts a space for each character that is blank, invisible or reorders what an editor shows.
std::string printable(std::string_view text);

std::string_view trimmed(std::string_view text);

/// ASCII only, whatever the locale.
bool isLetter(char c);
bool isDigit(char c);
bool isWordCharacter(char c);

/// The letters, digits and underscores that a text starts with.
std::string_view leadingWord(std::string_view text);

/// Removes the indentation that the lines share, and blank lines at both ends.
void dedent(std::vector<std::string>& lines);

/// The printable lines of one comment or of several in a row. They keep their relative indentation.
std::vector<std::string> commentLines(std::string_view comment);

}  // namespace cxxtract
