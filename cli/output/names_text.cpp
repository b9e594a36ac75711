#include "cli/output/names_text.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>

#include "mapping/inputs/identifiers.h"
#include "mapping/names/name_ledger.h"
#include "model/basics.h"

namespace cxxtract {
namespace {

using llvm::StringRef;

constexpr StringRef kHeading = "cxxtract names 1, for package ";
constexpr StringRef kRemoved = " [removed]";
constexpr const char* kPurpose =
    "# Ties each Java name to its C++ declaration. Commit it; delete a line to free that name.";

bool isIdentifier(StringRef name) {
  return isJavaIdentifier(replaced(name.str(), "$", "S")) && javaSpelling(name) == name;
}

bool areIdentifiers(StringRef dotted) {
  llvm::SmallVector<StringRef> parts;
  dotted.split(parts, '.');
  return std::ranges::all_of(parts, isIdentifier);
}

/// Names go into Java as they are. A method's parameter types are only ever compared.
bool isJavaName(StringRef java, const std::string& javaPackage) {
  const auto [owner, member] = java.split(kMemberMark);
  if (!owner.starts_with(javaPackage + '.') || !areIdentifiers(owner)) return false;
  if (owner.size() == java.size()) return true;
  return isIdentifier(member.split('(').first) && member.contains('(') == member.ends_with(")");
}

class NamesParser {
 public:
  explicit NamesParser(const std::string& file) : file_(&file) {}

  void read(StringRef line) {
    ++lineNumber_;
    if (line.empty()) return;
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
      refuse("has an unresolved merge conflict");
    }
    if (!isUtf8(line)) refuse("is not UTF-8");
    if (line.starts_with("#")) {
      contents.comments.push_back(line.str());
    } else if (contents.javaPackage.empty()) {
      readHeading(line);
    } else {
      readName(line);
    }
  }

  NamesText contents;

 private:
  [[noreturn]] void refuse(const std::string& fault) const {
    throw UserError(fmt::format(
        "{}:{}: this line {}. The file is unchanged: mend it, or restore it from version control.",
        *file_, lineNumber_, fault));
  }

  void readHeading(StringRef line) {
    if (!line.consume_front(kHeading) || !areIdentifiers(line)) {
      refuse(fmt::format("does not start a names file of this version, as '{}NAME' does",
                         kHeading.str()));
    }
    contents.javaPackage = line.str();
  }

  void readName(StringRef line) {
    const bool isRemoved = line.consume_back(kRemoved);
    const auto [left, right] = line.split('=');
    const StringRef java = left.trim();
    const Meaning meaning{right.trim().str(), isRemoved};
    if (meaning.cpp.empty() || meaning.cpp.find('\r') != std::string::npos) {
      refuse("is not 'Java name = C++ declaration'");
    }
    if (!isJavaName(java, contents.javaPackage)) {
      refuse(fmt::format("does not start with a Java name in {}", contents.javaPackage));
    }
    if (contents.names.try_emplace(java.str(), meaning).first->second.cpp != meaning.cpp) {
      refuse(fmt::format("gives {} a second meaning", java.str()));
    }
    if (java.contains(kMemberMark) || meaning.cpp.starts_with(kNamespaceMark)) return;
    const std::string& first = types_.try_emplace(java.lower(), java.str()).first->second;
    if (first != java) refuse(fmt::format("names a type that differs from {} only in case", first));
  }

  const std::string* file_;
  size_t lineNumber_ = 0;
  std::map<std::string, std::string> types_;  // by their names in lower case
};

}  // namespace

NamesText parseNames(const std::string& text, const std::string& file) {
  NamesParser parser(file);
  llvm::SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n');
  for (const StringRef line : lines) parser.read(line.trim());
  return std::move(parser.contents);
}

std::string printNames(const NamesText& contents) {
  std::string text = contents.comments.empty() ? std::string(kPurpose) + '\n' : "";
  for (const std::string& comment : contents.comments) text += comment + '\n';
  text += fmt::format("{}{}\n", kHeading.str(), contents.javaPackage);
  for (const auto& [java, meaning] : contents.names) {
    if (java.find(kMemberMark) == std::string::npos) text += '\n';
    text += fmt::format("{} = {}{}\n", java, meaning.cpp, meaning.isRemoved ? kRemoved.str() : "");
  }
  return text;
}

}  // namespace cxxtract
