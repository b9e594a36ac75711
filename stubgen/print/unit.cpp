#include "stubgen/print/unit.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "model/text.h"

namespace cxxtract {
namespace {

std::string stringLiteral(llvm::StringRef text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (llvm::isPrint(letter) && letter != '"' && letter != '\\' && letter != '?') {
      literal += letter;
    } else {
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
  }
  return literal + '"';
}

/// Keeps one line of any bytes from ending its comment, or from continuing it on the next line.
std::string commentLine(llvm::StringRef line) {
  std::string text = llvm::json::isUTF8(line) ? line.str() : llvm::json::fixUTF8(line);
  std::ranges::replace_if(
      text, [](char letter) { return llvm::isASCII(letter) && !llvm::isPrint(letter); }, ' ');
  const llvm::StringRef trimmed = llvm::StringRef(text).rtrim();
  const bool wouldContinue = trimmed.ends_with("\\") || trimmed.ends_with("?\?/");
  return "// " + trimmed.str() + (wouldContinue ? "." : "");
}

class UnitPrinter {
 public:
  UnitPrinter(std::string preamble, Language language)
      : language_(language), lines_(std::ranges::count(preamble, '\n')) {
    unit_.fileName = language == Language::C ? "stubs.c" : "stubs.cpp";
    unit_.text = std::move(preamble);
  }

  void print(const Piece& piece) {
    unit_.pieces.push_back(&piece);
    unit_.starts.push_back(unit_.text.size());
    line("");
    if (!piece.comment.empty()) {
      for (const llvm::StringRef text : llvm::split(piece.comment, '\n')) {
        line(commentLine(text));
      }
    }
    for (const std::string& condition : piece.asserts) {
      line(fmt::format("{}({}, \"the layout differs from the one that Java uses\");",
                       language_ == Language::C ? "_Static_assert" : "static_assert", condition));
    }
    printCode(piece);
  }

  Unit take() { return std::move(unit_); }

 private:
  void line(llvm::StringRef text) {
    unit_.text += text;
    unit_.text += '\n';
    ++lines_;
  }

  void printCode(const Piece& piece) {
    const bool isPlaced = !piece.position.file.empty() && piece.position.line != 0;
    if (isPlaced) {
      line(fmt::format("#line {} {}", piece.position.line, stringLiteral(piece.position.file)));
    } else if (wasPlaced_) {
      line(fmt::format("#line {} \"{}\"", lines_ + 2, unit_.fileName));
    }
    wasPlaced_ = isPlaced;
    // Without a directive each, later lines would claim the header's next declarations.
    const bool canSplit = isPlaced && !llvm::StringRef(piece.code).contains("R\"");
    bool needsDirective = false;
    for (const llvm::StringRef text : llvm::split(llvm::StringRef(piece.code).rtrim(), '\n')) {
      if (needsDirective) {
        line(fmt::format("#line {}", piece.position.line));
      }
      line(text);
      needsDirective = canSplit && !text.ends_with("\\");
    }
  }

  Language language_;
  size_t lines_;
  bool wasPlaced_ = false;
  Unit unit_;
};

}  // namespace

const Piece* Unit::pieceAt(size_t offset) const {
  const auto after = std::ranges::upper_bound(starts, offset);
  return after == starts.begin() ? nullptr : pieces[after - starts.begin() - 1];
}

std::string printIncludes(const Compilation& compilation, Language language,
                          const std::set<std::string>& support) {
  std::string text;
  // The library comes first: its macros may choose how the standard headers lay things out.
  if (language == compilation.language) {
    for (const std::string& header : compilation.headers) {
      text += includeLine(header);
    }
    text += compilation.epilogue;
  }
  text += "#include <cxxtract/stub.h>\n";
  for (const std::string& header : support) {
    if (header != "cxxtract/stub.h") {
      text += includeLine(header, HeaderName::OnIncludePath);
    }
  }
  return text;
}

std::set<std::string> supportIncludes(const Pieces& pieces) {
  std::set<std::string> includes;
  for (const Piece* piece : pieces) {
    includes.insert(piece->includes.begin(), piece->includes.end());
  }
  return includes;
}

Unit printUnit(std::string preamble, const Pieces& pieces, Language language) {
  UnitPrinter printer(std::move(preamble), language);
  for (const Piece* piece : pieces) {
    printer.print(*piece);
  }
  return printer.take();
}

std::string printTexts(const std::map<std::string, std::string>& texts) {
  std::string code;
  for (const auto& [name, text] : texts) {
    code += fmt::format("const char {}[] =", name);
    for (llvm::StringRef rest = text; !rest.empty();) {
      const llvm::StringRef line = rest.take_front(rest.split('\n').first.size() + 1);
      code += "\n    " + stringLiteral(line);
      rest = rest.drop_front(line.size());
    }
    code += ";\n";
  }
  return code;
}

}  // namespace cxxtract
