#include "metadata/javadoc/javadoc.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "metadata/javadoc/comment.h"
#include "metadata/javadoc/comment_text.h"
#include "metadata/javadoc/javadoc_text.h"

namespace cxxtract {
namespace {

using Kind = CommentBlock::Kind;
constexpr size_t kNone = std::string::npos;

bool isItem(const CommentBlock& block) {
  return block.kind == Kind::Bullet || block.kind == Kind::Numbered;
}

bool isProse(const CommentBlock& block) {
  return block.kind == Kind::Paragraph && block.label.empty();
}

bool describes(const CommentTag& tag, const JavaParameter& parameter) {
  const std::string names = ',' + tag.name + ',';
  return names.find(',' + parameter.name + ',') != kNone ||
         (!parameter.cppName.empty() && names.find(',' + parameter.cppName + ',') != kNone);
}

/// A class's page need not repeat its name in each member's.
std::string withoutScope(std::string signature, const std::string& scope) {
  const size_t at = signature.rfind(scope + "::", signature.find('('));
  if (!scope.empty() && at != kNone) signature.erase(at, scope.size() + 2);
  return signature;
}

class Writer {
 public:
  Writer(const JavaDoc& doc, std::string_view comment, const JavaClass& owner,
         const JavadocLinks& links, size_t width)
      : doc_(&doc),
        comment_(parseComment(comment)),
        owner_(&owner),
        links_(&links),
        width_(width) {}

  /// Keeps in the description what Java's signature has no tag for.
  void absorbStrayTags(const std::vector<JavaParameter>& parameters, bool hasResult,
                       bool canThrow) {
    const auto absorb = [&](const std::string& label, CommentBlocks blocks) {
      if (blocks.empty()) return;
      if (!isProse(blocks.front())) blocks.emplace(blocks.begin());
      blocks.front().label = trimmed(label);
      std::ranges::move(blocks, std::back_inserter(comment_.description));
    };
    for (const CommentTag& tag : comment_.parameters) {
      if (std::ranges::none_of(parameters, [&](const auto& one) { return describes(tag, one); })) {
        absorb("In C++, " + tag.name, tag.blocks);
      }
    }
    if (!hasResult) absorb("Returns", comment_.result);
    if (canThrow) return;
    for (const CommentTag& tag : comment_.exceptions) absorb("Throws " + tag.name, tag.blocks);
  }

  /// `fallback` is the summary of what has no comment, no signature and no note.
  void describe(const SourceText& fallback) {
    const CommentBlocks& description = comment_.description;
    const bool hasSummary = !description.empty() && isProse(description.front());
    if (!hasSummary && !doc_->signature.empty()) {
      paragraph(codeSpan(withoutScope(doc_->signature, owner_->cppName)));
    } else if (!hasSummary && doc_->notes.empty()) {
      paragraph(fallback);
    }
    blocks(description);
    notes();
    origin(hasSummary);
    skipped();
    startTags_ = true;
  }

  void parameter(const JavaParameter& parameter) {
    const auto found = std::ranges::find_if(comment_.parameters, [&](const CommentTag& one) {
      return describes(one, parameter) && !one.blocks.empty();
    });
    tag("@param " + parameter.name,
        found == comment_.parameters.end() ? CommentBlocks{} : found->blocks,
        typeText(parameter.cppType, parameter.type, parameter.annotations));
  }

  void result(const JavaMethod& method) {
    tag("@return", comment_.result, typeText(doc_->cppResult, *method.result, method.annotations));
  }

  void exceptions() {
    for (const CommentTag& thrown : comment_.exceptions) {
      const JavaClass* bound = links_->findClass(thrown.name, *owner_);
      const bool isJavaException = bound != nullptr && bound->is(JavaClass::Kind::Class);
      CommentBlocks text = thrown.blocks;
      if (!isJavaException && !thrown.name.empty()) {
        if (text.empty() || !isProse(text.front())) text.emplace(text.begin());
        text.front().text = fmt::format("`{}` {}", thrown.name, text.front().text);
      }
      tag("@throws " + SourceText(isJavaException ? bound->name : runtimeClass("CppException")),
          text, "as in C++");
    }
  }

  void tag(const SourceText& head, CommentBlocks text, const SourceText& fallback) {
    if (std::exchange(startTags_, false)) lines_.emplace_back();
    const bool startsWithProse = !text.empty() && isProse(text.front());
    wrap(head + " " + (startsWithProse ? render(text.front().text) : fallback), "    ");
    if (startsWithProse) text.erase(text.begin());
    blocks(text);
  }

  Javadoc finish() {
    const bool isDeprecated = doc_->deprecation || comment_.deprecation;
    if (isDeprecated) {
      CommentBlocks text = comment_.deprecation.value_or(CommentBlocks{});
      const std::string message(trimmed(printable(doc_->deprecation.value_or(""))));
      if (!message.empty()) text.insert(text.begin(), {.text = message});
      tag("@deprecated", text, "The header marks it so.");
    }
    return {std::move(lines_), isDeprecated};
  }

 private:
  [[nodiscard]] SourceText render(std::string_view text) const {
    return renderInline(text, *links_, *owner_);
  }

  static std::string typeText(const std::string& cppType, const JavaType& javaType,
                              const Annotations& annotations) {
    const std::string type = codeSpan(cppType.empty() ? javaType.display() : cppType);
    if (hasAnnotation<at::NonNull>(annotations)) return type + ", not null";
    return hasAnnotation<at::Nullable>(annotations) ? type + ", or null" : type;
  }

  /// Where the word at `start` ends. A tag that is short enough to keep whole counts as one.
  [[nodiscard]] size_t endOfWord(std::string_view text, size_t start) const {
    const size_t end = std::min(text.find(' ', start), text.size());
    const std::string_view word = text.substr(start, end - start);
    if (!word.ends_with("{@link") && !word.ends_with("{@code") && !word.ends_with("<a")) return end;
    const size_t close = text.substr(0, end + (width_ / 2)).find('}', end);
    return std::min(text.find(' ', close == kNone ? end + 1 : close), text.size());
  }

  void wrap(const SourceText& html, const char* continuation) {
    const SourceText text = html.slice(0, html.plain().find_last_not_of(' ') + 1);
    SourceText line;
    for (size_t start = text.plain().find_first_not_of(' '); start != kNone;) {
      const size_t end = endOfWord(text.plain(), start);
      if (!line.empty() && line.size() + 1 + end - start > width_) {
        lines_.push_back(std::exchange(line, continuation));
      } else if (!line.empty()) {
        line += " ";
      }
      line += text.slice(start, end);
      start = text.plain().find_first_not_of(' ', end);
    }
    lines_.push_back(std::move(line));
  }

  void paragraph(const SourceText& html) {
    if (trimmed(html.plain()).empty()) return;
    if (lines_.empty()) return wrap(html, "");
    lines_.emplace_back();
    wrap("<p>" + html, "");
  }

  void blocks(const CommentBlocks& all) {
    for (auto block = all.begin(); block != all.end(); ++block) {
      if (isItem(*block)) {
        const auto end = std::find_if_not(block, all.end(), isItem);
        list({block, end});
        block = end - 1;
      } else if (block->kind == Kind::Code) {
        if (!lines_.empty()) lines_.emplace_back();
        std::ranges::move(codeBlock(block->text), std::back_inserter(lines_));
      } else if (block->kind == Kind::Heading) {
        paragraph("<b>" + escapedHtml(block->text) + "</b>");
      } else {
        paragraph((block->label.empty() ? "" : "<b>" + escapedHtml(block->label) + ":</b> ") +
                  render(block->text));
      }
    }
  }

  void list(const CommentBlocks& items) {
    std::vector<const CommentBlock*> open;
    const auto element = [&] { return open.back()->kind == Kind::Bullet ? "ul" : "ol"; };
    const auto close = [&] {
      lines_.push_back(fmt::format("</{}>", element()));
      open.pop_back();
    };
    if (!lines_.empty()) lines_.emplace_back();
    for (const CommentBlock& item : items) {
      while (open.size() > 1 && item.indent < open.back()->indent) close();
      if (open.empty() || item.indent > open.back()->indent + 1) {
        open.push_back(&item);
        lines_.push_back(fmt::format("<{}>", element()));
      }
      wrap("<li>" + render(item.text), "    ");
    }
    while (!open.empty()) close();
  }

  void notes() {
    std::vector<std::string> sentences;
    for (const std::string& note : doc_->notes) sentences.push_back(renderSentence(note));
    if (sentences.size() < 3 || lines_.empty()) {
      paragraph(fmt::to_string(fmt::join(sentences, " ")));
    } else {
      paragraph("<b>In Java:</b>");
      bullets(sentences);
    }
  }

  void bullets(const std::vector<std::string>& items) {
    lines_.insert(lines_.end(), {"", "<ul>"});
    for (const std::string& item : items) wrap("<li>" + item, "    ");
    lines_.emplace_back("</ul>");
  }

  void origin(bool withSignature) {
    if (doc_->signature.empty()) return;
    const std::string& path = doc_->position.file;
    const std::string place =
        fmt::format("{}:{}", escapedHtml(path.substr(path.rfind('/') + 1)), doc_->position.line);
    const std::string signature = withSignature ? ' ' + codeSpan(doc_->signature) : "";
    if (withSignature || !path.empty()) {
      paragraph(fmt::format("<b>{}</b>{}{}", withSignature ? "C++:" : "Declared", signature,
                            path.empty() ? "" : " in " + place));
    }
  }

  void skipped() {
    if (doc_->skipped.empty()) return;
    paragraph("<b>Not bound:</b>");
    std::vector<std::string> items;
    for (const auto& [signature, why] : doc_->skipped) {
      items.push_back(codeSpan(signature) + renderSentence(": " + why));
    }
    bullets(items);
  }

  const JavaDoc* doc_;
  Comment comment_;
  const JavaClass* owner_;
  const JavadocLinks* links_;
  size_t width_;
  std::vector<SourceText> lines_;
  bool startTags_ = false;
};

bool isInternal(const JavaDoc& doc, std::string_view name) {
  return doc.isInternal || (doc.signature.empty() && name.find('$') != kNone);
}

Javadoc hidden(Javadoc javadoc) {
  javadoc.lines.insert(javadoc.lines.end(), {"", "@hidden"});
  return javadoc;
}

bool saysNothing(const JavaDoc& doc) {
  return doc.comment.empty() && doc.signature.empty() && doc.notes.empty() && !doc.deprecation;
}

}  // namespace

Javadoc javadocOf(const JavaClass& type, const JavadocLinks& links, size_t width) {
  Writer writer(type.doc, type.doc.comment, type, links, width);
  writer.absorbStrayTags({}, false, false);
  writer.describe(codeSpan(type.cppName.empty() ? type.name.simple() : type.cppName));
  for (const JavaParameter& component : type.components) {
    writer.tag("@param " + component.name, {}, "the " + escapedHtml(component.name));
  }
  return type.doc.isInternal ? hidden(writer.finish()) : writer.finish();
}

Javadoc javadocOf(const JavaField& field, const JavaClass& owner, const JavadocLinks& links,
                  size_t width) {
  // The private fields of an exception show on the page of serialised forms.
  const bool isUnseen =
      field.modifiers.contains(Modifier::Private) && !owner.is(JavaClass::Kind::Class);
  if (saysNothing(field.doc) && (isUnseen || links.isHidden(owner))) return {};
  if (isInternal(field.doc, field.name)) return hidden({{"Internal."}});
  Writer writer(field.doc, field.doc.comment, owner, links, width);
  writer.absorbStrayTags({}, false, false);
  writer.describe(codeSpan(field.name));
  return writer.finish();
}

Javadoc javadocOf(const JavaMethod& method, const JavaClass& owner, const JavadocLinks& links,
                  size_t width) {
  const JavaDoc& doc = method.doc;
  const bool isUnseen =
      method.modifiers.contains(Modifier::Private) || (!method.result && method.modifiers.empty());
  if (links.isHidden(owner) ||
      (saysNothing(doc) && (isUnseen || hasAnnotation<at::Override>(method.annotations)))) {
    return {};
  }
  Writer writer(doc, doc.comment.empty() ? links.inheritedComment(method, owner) : doc.comment,
                owner, links, width);
  const bool hasResult = method.returnsValue();
  writer.absorbStrayTags(method.parameters, hasResult, true);
  writer.describe(method.result ? codeSpan(method.name) : "Makes one.");
  for (const JavaParameter& parameter : method.parameters) writer.parameter(parameter);
  if (hasResult) writer.result(method);
  writer.exceptions();
  if (const JavaMethod* above = links.describedWith(method)) {
    writer.tag("@see", {}, '#' + above->name);
  }
  return isInternal(doc, method.name) ? hidden(writer.finish()) : writer.finish();
}

}  // namespace cxxtract
