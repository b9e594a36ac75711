#include "metadata/source/file_printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "metadata/javadoc/javadoc.h"
#include "metadata/source/annotation_text.h"
#include "metadata/source/java_imports.h"
#include "metadata/source/nullness.h"

namespace cxxtract {
namespace {

constexpr size_t kLineWidth = 100;
constexpr const char* kContinuation = "    ";

/// Each with a space after it.
std::string wordsFor(const Modifiers& modifiers) {
  static constexpr std::array kWords{"public ",  "protected ", "private ", "abstract ",
                                     "default ", "static ",    "final ",   "sealed "};
  std::string words;
  for (const Modifier modifier : modifiers) words += kWords.at(static_cast<size_t>(modifier));
  return words;
}

Phrase headerOf(const JavaClass& type) {
  static constexpr std::array kKeywords{"interface ", "class ", "enum ", "record "};
  Phrase header(wordsFor(type.modifiers) + kKeywords.at(static_cast<size_t>(type.kind)) +
                type.name.simple());
  if (type.is(JavaClass::Kind::Record)) {
    header.text("(").list(type.components, [&](const JavaParameter& component) {
      header.type(component.type).text(' ' + component.name);
    });
    header.text(")");
  }
  if (!type.extends.empty()) header.text(" extends ").types(type.extends);
  if (!type.implements.empty()) header.text(" implements ").types(type.implements);
  return header.text(" {");
}

class FilePrinter {
 public:
  FilePrinter(const JavaClass& topLevel, const JavaIndex& index, const JavadocLinks& links,
              const std::string& fingerprint)
      : topLevel_(&topLevel),
        index_(&index),
        links_(&links),
        fingerprint_(&fingerprint),
        imports_(index, topLevel) {}

  std::string print() {
    printClass(*topLevel_);
    std::string head = fmt::format("{}package {};\n\n", kGeneratedNotice, topLevel_->name.package);
    for (const std::string& name : imports_.imports()) head += fmt::format("import {};\n", name);
    return head + (imports_.imports().empty() ? "" : "\n") + text_;
  }

 private:
  void line(const SourceText& code) {
    text_.append(2 * depth_, ' ');
    text_ += imports_.spell(code);
    text_ += '\n';
  }

  void separate() {
    if (!text_.empty() && !text_.ends_with("{\n")) text_ += '\n';
  }

  [[nodiscard]] size_t room() const { return kLineWidth - std::min(2 * depth_, kLineWidth / 2); }
  [[nodiscard]] size_t commentRoom() const { return room() - std::string_view(" * ").size(); }

  /// Puts as many runs on each line as fit.
  void fill(const Phrase& phrase, const std::string& indent) {
    std::string filled;
    for (const SourceText& run : phrase.runs()) {
      const std::string spelled = imports_.spell(run);
      if (filled.empty()) {
        filled = indent;
      } else if (filled.size() + 1 + spelled.size() > room()) {
        line(std::exchange(filled, indent + kContinuation));
      } else {
        filled += ' ';
      }
      filled += spelled;
    }
    line(filled);
  }

  /// On one line, or else with a line for each element.
  void printAnnotation(const Annotation& annotation) {
    const AnnotationText text = textOf(annotation, *fingerprint_);
    const std::string whole = imports_.spell(text.whole().onOneLine());
    if (text.elements.empty() || whole.size() <= room()) return line(whole);
    line(text.name + "(");
    for (const Phrase& element : text.elements) {
      fill(Phrase(element).text(&element == &text.elements.back() ? ")" : ","), kContinuation);
    }
  }

  void printHead(const Javadoc& javadoc, const Annotations& annotations) {
    separate();
    const std::vector<SourceText>& lines = javadoc.lines;
    if (lines.size() == 1 && std::string_view("/**  */").size() + lines[0].size() <= room()) {
      line("/** " + lines[0] + " */");
    } else if (!lines.empty()) {
      line("/**");
      for (const SourceText& text : lines) line(text.empty() ? " *" : " * " + text);
      line(" */");
    }
    if (javadoc.isDeprecated) line("@" + SourceText(javaLang("Deprecated")));
    for (const Annotation& annotation : annotations) {
      if (!isNullness(annotation)) printAnnotation(annotation);
    }
  }

  void printFields(const JavaClass& type) {
    bool inConstants = type.is(JavaClass::Kind::Enum);
    for (const JavaField& field : type.fields) {
      if (inConstants && field.type) line(";");
      inConstants = inConstants && !field.type;
      printHead(javadocOf(field, type, *links_, commentRoom()), {});
      const SourceText value = textOf(field.value);
      if (field.type) {
        line(wordsFor(field.modifiers) + textOf(*field.type) + " " + field.name +
             (value.empty() ? "" : " = ") + value + ";");
      } else {
        line(field.name + "(" + value + "),");
      }
    }
    if (inConstants) line(";");
  }

  [[nodiscard]] SourceText declarationOf(const JavaParameter& parameter) const {
    SourceText text;
    for (const Annotation& annotation : parameter.annotations) {
      if (isNullness(annotation)) continue;
      text += textOf(annotation, *fingerprint_).whole().onOneLine() + " ";
    }
    return text + withNullness(parameter.type, parameter.annotations) + " " + parameter.name;
  }

  void printMethod(const JavaMethod& method, const JavaClass& owner) {
    printHead(javadocOf(method, owner, *links_, commentRoom()), method.annotations);
    SourceText head = wordsFor(method.modifiers);
    if (method.result) head += withNullness(*method.result, method.annotations) + " ";
    head += method.name + '(';
    Phrase rest;
    rest.list(method.parameters,
              [&](const JavaParameter& parameter) { rest.text(declarationOf(parameter)); });
    rest.text(method.body ? ") {" : ");");
    const SourceText whole = head + rest.onOneLine();
    if (method.parameters.empty() || whole.size() <= room()) {
      line(whole);
    } else {
      line(head);
      for (const SourceText& parameter : rest.runs()) line(kContinuation + parameter);
    }
    if (method.body) printBody(textOf(*method.body));
  }

  void printBody(const SourceText& body) {
    ++depth_;
    for (size_t start = 0; start < body.size();) {
      const size_t end = std::min(body.plain().find('\n', start), body.size());
      line(body.slice(start, end));
      start = end + 1;
    }
    --depth_;
    line("}");
  }

  void printClass(const JavaClass& type) {
    printHead(javadocOf(type, *links_, commentRoom()), type.annotations);
    if (&type == topLevel_) {
      // The header decides these, so a warning would leave the user nothing to do.
      line("@" + SourceText(javaLang("SuppressWarnings")) +
           R"(({"deprecation", "exports", "overloads", "overrides", "serial", "this-escape"}))");
    }
    fill(headerOf(type), "");
    ++depth_;
    printFields(type);
    for (const JavaMethod& method : type.methods) printMethod(method, type);
    for (const JavaClass* nested : index_->nestedIn(type)) printClass(*nested);
    --depth_;
    line("}");
  }

  const JavaClass* topLevel_;
  const JavaIndex* index_;
  const JavadocLinks* links_;
  const std::string* fingerprint_;
  JavaImports imports_;
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace

std::string printFile(const JavaClass& topLevel, const JavaIndex& index, const JavadocLinks& links,
                      const std::string& fingerprint) {
  return FilePrinter(topLevel, index, links, fingerprint).print();
}

}  // namespace cxxtract
