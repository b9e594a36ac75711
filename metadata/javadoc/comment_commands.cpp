#include "metadata/javadoc/comment_commands.h"

#include <map>

#include "metadata/javadoc/comment_text.h"

namespace cxxtract {
namespace {

using Action = CommandAction;

const std::map<std::string_view, CommentCommand>& commands() {
  static const auto kCommands = [] {
    std::map<std::string_view, CommentCommand> all;
    const auto add = [&](std::initializer_list<std::string_view> names, Action action,
                         std::string_view text = {}) {
      for (const std::string_view name : names) all[name] = {action, name, text};
    };
    add({"brief", "short"}, Action::Brief);
    add({"details", "internal", "endinternal", "parblock", "endparblock"}, Action::Details);
    add({"param"}, Action::Parameter);
    add({"return", "returns", "result"}, Action::Result);
    add({"retval"}, Action::ResultValue);
    add({"throw", "throws", "exception"}, Action::Exception);
    add({"deprecated"}, Action::Deprecation);
    add({"note", "remark", "remarks"}, Action::Labelled, "Note");
    add({"warning", "attention", "important"}, Action::Labelled, "Warning");
    add({"see", "sa"}, Action::Labelled, "See also");
    add({"pre"}, Action::Labelled, "Precondition");
    add({"post"}, Action::Labelled, "Postcondition");
    add({"invariant"}, Action::Labelled, "Invariant");
    add({"tparam"}, Action::Labelled, "Template parameter");
    add({"since"}, Action::Labelled, "Since");
    add({"version"}, Action::Labelled, "Version");
    add({"author", "authors"}, Action::Labelled, "Author");
    add({"todo"}, Action::Labelled, "To do");
    add({"bug"}, Action::Labelled, "Bug");
    add({"copydoc", "copybrief", "copydetails"}, Action::Labelled, "As for");
    add({"snippet", "include", "verbinclude"}, Action::Labelled, "Example");
    add({"par"}, Action::Title);
    add({"section", "subsection", "subsubsection"}, Action::Section);
    add({"li", "arg"}, Action::Item);
    add({"code"}, Action::Code, "endcode");
    add({"verbatim"}, Action::Code, "endverbatim");
    add({"f["}, Action::Code, "f]");
    add({"{",          "}",        "addtogroup", "anchor",  "class",     "cond",
         "def",        "defgroup", "endcond",    "enum",    "file",      "fn",
         "headerfile", "image",    "ingroup",    "name",    "namespace", "nosubgrouping",
         "overload",   "relates",  "struct",     "typedef", "union",     "var"},
        Action::Drop);
    return all;
  }();
  return kCommands;
}

}  // namespace

std::optional<CommentCommand> commandAt(std::string_view text) {
  if (text.size() < 2 || (text[0] != '\\' && text[0] != '@')) return std::nullopt;
  text.remove_prefix(1);
  const std::string_view name = text.starts_with("f[") ? text.substr(0, 2) : leadingWord(text);
  const auto found = commands().find(name.empty() ? text.substr(0, 1) : name);
  return found == commands().end() ? std::nullopt : std::optional(found->second);
}

size_t nextCommand(std::string_view line) {
  for (size_t at = 1; at < line.size(); ++at) {
    const auto command = line[at - 1] == ' ' ? commandAt(line.substr(at)) : std::nullopt;
    // Within a line, `@name` or `@file` is more likely a word of the sentence.
    if (command && (command->action != Action::Drop || !isLetter(command->name[0]))) return at;
  }
  return line.size();
}

}  // namespace cxxtract
