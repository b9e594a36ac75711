#include "metadata/source/annotation_text.h"

#include <array>
#include <climits>
#include <string_view>
#include <utility>

#include "metadata/source/nullness.h"

namespace cxxtract {
namespace {

constexpr int kMetadataFormat = 2;

JavaClassName metadataClass(const std::string& path) { return {"org.cxxtract.metadata", path}; }

JavaClassName nullnessClass(const std::string& name) {
  return {std::string(kNullnessPackage), name};
}

SourceText constant(const std::string& type, const char* name) {
  return metadataClass(type) + "." + name;
}

SourceText literalOf(const JavaType& type) { return textOf(type) + ".class"; }

SourceText numberOf(std::uint64_t number) {
  return std::to_string(number) + (number > INT_MAX ? "L" : "");
}

SourceText holderOf(int holder) {
  if (holder >= 0) return numberOf(holder);
  if (holder == kGlobal) return constant("Holder", "GLOBAL");
  return constant("Holder", holder == kReceiver ? "RECEIVER" : "RESULT");
}

std::string spelled(const CppShape::Suffix& suffix) {
  switch (suffix.kind) {
    case CppShape::Suffix::Kind::Pointer:
      return "*";
    case CppShape::Suffix::Kind::ConstPointer:
      return "* const";
    case CppShape::Suffix::Kind::Reference:
      return "&";
    case CppShape::Suffix::Kind::RvalueReference:
      return "&&";
    case CppShape::Suffix::Kind::Array:
      break;
  }
  return '[' + (suffix.length ? std::to_string(*suffix.length) : "") + ']';
}

std::string spelled(const CppShape& shape) {
  std::string text = (shape.isConst ? "const " : "") + wordFor(shape.base);
  for (const CppShape::Suffix& suffix : shape.suffixes) text += spelled(suffix);
  return text;
}

/// Each method adds one element, unless its value is empty or false.
class Elements {
 public:
  explicit Elements(const std::string& annotation) : type_(metadataClass(annotation)) {}
  explicit Elements(JavaClassName annotation) : type_(std::move(annotation)) {}

  Elements& add(std::string_view name, Phrase value) {
    elements_.emplace_back(name, std::move(value));
    return *this;
  }

  Elements& text(std::string_view name, const std::string& value) {
    return value.empty() ? *this : add(name, {javaString(value)});
  }

  Elements& flag(std::string_view name, bool isSet) { return isSet ? add(name, {"true"}) : *this; }

  Elements& number(std::string_view name, std::optional<std::uint64_t> value) {
    return value ? add(name, numberOf(*value)) : *this;
  }

  Elements& nonZero(std::string_view name, std::uint64_t value) {
    return value == 0 ? *this : number(name, value);
  }

  Elements& longNumber(std::string_view name, std::optional<std::uint64_t> value) {
    return value ? add(name, {std::to_string(*value) + 'L'}) : *this;
  }

  Elements& type(std::string_view name, const std::optional<JavaType>& value) {
    return value ? add(name, literalOf(*value)) : *this;
  }

  /// Java lets a list of one do without braces.
  template <class Values, class Spell>
  Elements& list(std::string_view name, const Values& values, Spell spell) {
    if (values.empty()) return *this;
    if (values.size() == 1) return add(name, spell(*values.begin()));
    Phrase all("{");
    all.list(values, [&](const auto& value) { all.text(Phrase(spell(value)).onOneLine()); });
    return add(name, all.text("}"));
  }

  Elements& source(const at::Source& source) {
    return text("name", source.name).text("file", source.file).number("line", source.line);
  }

  [[nodiscard]] AnnotationText finish() const {
    AnnotationText text{"@" + SourceText(type_)};
    for (const auto& [name, value] : elements_) {
      const bool isImplied = elements_.size() == 1 && name == "value";
      text.elements.push_back(Phrase(isImplied ? "" : std::string(name) + " = ").append(value));
    }
    return text;
  }

 private:
  JavaClassName type_;
  std::vector<std::pair<std::string_view, Phrase>> elements_;
};

Phrase baseOf(const at::Base& base) {
  return Elements("Base")
      .type("type", base.type)
      .number("offset", base.offset)
      .text("upcast", base.upcast)
      .finish()
      .whole();
}

struct ElementsOf {
  const std::string* fingerprint;

  Elements operator()(const at::Library& library) const {
    return Elements("Library")
        .text("value", library.name)
        .number("format", kMetadataFormat)
        .add("fingerprint", {javaString(*fingerprint)})
        .type("contents", library.contents);
  }

  Elements operator()(const at::Contents& contents) const {
    if (contents.classes.empty()) return Elements("Contents").add("value", {"{}"});
    return Elements("Contents").list("value", contents.classes, literalOf);
  }

  Elements operator()(const at::ExceptionClasses& exceptions) const {
    return Elements("ExceptionClasses").list("value", exceptions.classes, literalOf);
  }

  Elements operator()(const at::NativeScope& scope) const {
    return Elements("NativeScope")
        .type("library", scope.library)
        .text("name", scope.name)
        .text("file", scope.file);
  }

  Elements operator()(const at::NativeClass& type) const {
    return Elements("NativeClass")
        .type("library", type.library)
        .text("name", type.name)
        .nonZero("size", type.size)
        .nonZero("align", type.alignment)
        .flag("plain", type.isPlain)
        .flag("vector", type.isVector)
        .text("destroy", type.destroy)
        .text("free", type.free)
        .text("file", type.file)
        .text("typeInfo", type.typeInfo)
        .text("mangled", type.mangled)
        .list("bases", type.bases, baseOf)
        .list("derived", type.derived, literalOf)
        .list("madeBy", type.madeBy, literalOf)
        .type("sharedBy", type.sharedBy)
        .type("statics", type.statics);
  }

  Elements operator()(const at::NativeEnum& type) const {
    return Elements("NativeEnum")
        .type("library", type.library)
        .text("name", type.name)
        .text("type", wordFor(type.type));
  }

  Elements operator()(const at::ConvertsTo& converts) const {
    return Elements("ConvertsTo").type("value", converts.target);
  }

  Elements operator()(const at::Call& call) const {
    using Receiver = at::Call::Receiver;
    Elements elements("Call");
    elements.text("value", call.symbol).text("whenConst", call.whenConst);
    if (call.receiver != Receiver::Mutable) {
      elements.add("receiver",
                   constant("Receiver", call.receiver == Receiver::Const ? "CONST" : "NONE"));
    }
    return elements.flag("direct", call.isDirect)
        .flag("errno", call.savesErrno)
        .flag("critical", call.isCritical)
        .flag("pins", call.pins)
        .flag("perThread", call.isPerThread)
        .flag("unwinds", call.unwinds)
        .flag("vouched", call.isVouched)
        .source(call.source);
  }

  Elements operator()(const at::Field& field) const {
    Elements elements("Field");
    elements.text("symbol", field.symbol).number("offset", field.bitOffset / CHAR_BIT);
    if (field.bitWidth) elements.number("bit", field.bitOffset % CHAR_BIT);
    return elements.number("width", field.bitWidth)
        .flag("mutable", field.isMutable)
        .source(field.source);
  }

  Elements operator()(const at::Allocate& allocate) const {
    return Elements("Allocate").source(allocate.source);
  }

  Elements operator()(const at::Special& special) const {
    static constexpr std::array kNames{"COPY",  "ASSIGN",  "EQUALS",
                                       "BYTES", "ELEMENT", "DESCRIPTION"};
    const char* name = kNames.at(static_cast<size_t>(special.kind));
    return Elements("Special").add("value", constant("Special.Kind", name));
  }

  Elements operator()(const at::As& as) const {
    return Elements("As")
        .text("value", spelled(as.shape))
        .type("type", as.type)
        .type("carrier", as.carrier);
  }

  Elements operator()(const at::Index& index) const {
    return Elements("Index").longNumber("value", index.value).text("method", index.method);
  }

  Elements operator()(const at::Length& length) const {
    return Elements("Length")
        .longNumber("value", length.value)
        .number("parameter", length.parameter)
        .text("method", length.method)
        .flag("terminated", length.isTerminated);
  }

  Elements operator()(const at::LengthOf& length) const {
    return Elements("LengthOf")
        .list("value", length.arrays, numberOf)
        .number("times", length.times);
  }

  Elements operator()(const at::Within& within) const {
    return Elements("Within").text("value", within.stub);
  }

  Elements operator()(const at::Lends& lends) const {
    return Elements("Lends").list("to", lends.to, holderOf);
  }

  Elements operator()(const at::Shares& shares) const {
    return Elements("Shares").list("with", shares.with, holderOf);
  }

  Elements operator()(const at::Kept& kept) const {
    Elements elements("Kept");
    elements.list("by", kept.by, holderOf).text("slot", kept.slot).text("until", kept.until);
    return kept.key ? elements.add("key", {std::to_string(*kept.key)}) : elements;
  }

  Elements operator()(const at::Owned& owned) const {
    Elements elements("Owned");
    elements.text("free", owned.free);
    return owned.context ? elements.add("context", holderOf(*owned.context)) : elements;
  }

  Elements operator()(const at::Released& released) const {
    return Elements("Released").add("by", holderOf(released.by)).text("name", released.name);
  }

  Elements operator()(const at::Product& product) const {
    return Elements("Product")
        .longNumber("constant", product.constant)
        .list("parameters", product.parameters, numberOf)
        .list("methods", product.methods,
              [](const std::string& name) { return Phrase{javaString(name)}; });
  }

  Elements operator()(const at::Restructures& change) const {
    static constexpr std::array kNames{"ANY", "APPEND", "INSERT", "ERASE", "CLEAR", "RESET"};
    Elements elements("Restructures");
    if (change.kind == at::Restructures::Kind::Any) return elements;
    const char* name = kNames.at(static_cast<size_t>(change.kind));
    return elements.add("kind", constant("Restructures.Kind", name))
        .number("from", change.from)
        .number("count", change.count);
  }

  Elements operator()(const at::Upcall& upcall) const {
    using Result = at::Upcall::Result;
    Elements elements("Upcall");
    elements.list("value", upcall.virtuals, numberOf).type("of", upcall.of);
    if (upcall.result != Result::Slot) {
      elements.add("result", constant("Upcall.Result",
                                      upcall.result == Result::Copied ? "COPIED" : "STORED"));
    }
    return elements.flag("keeps", upcall.keeps);
  }

  Elements operator()(const at::Virtuals& virtuals) const {
    return Elements("Virtuals").number("value", virtuals.count);
  }

  Elements operator()(const at::MembersOf& members) const {
    return Elements("MembersOf").type("value", members.owner);
  }

  Elements operator()(const at::OnlyOn& only) const {
    return Elements("OnlyOn").list(
        "value", only.platforms, [](const std::string& name) { return Phrase{javaString(name)}; });
  }

  Elements operator()(const at::Variants& variants) const {
    return Elements("Variants").list("value", variants.classes, literalOf);
  }

  Elements operator()(at::Implicit) const { return Elements("Implicit"); }
  Elements operator()(at::NonNull) const { return Elements(nullnessClass("NonNull")); }
  Elements operator()(at::Nullable) const { return Elements(nullnessClass("Nullable")); }
  Elements operator()(at::Returned) const { return Elements("Returned"); }
  Elements operator()(at::KeepsResult) const { return Elements("KeepsResult"); }
  Elements operator()(at::Adopted) const { return Elements("Adopted"); }
  Elements operator()(at::Destroyed) const { return Elements("Destroyed"); }
  Elements operator()(at::Element) const { return Elements("Element"); }
  Elements operator()(at::Dereferences) const { return Elements("Dereferences"); }
  Elements operator()(at::Expires) const { return Elements("Expires"); }
  Elements operator()(at::Override) const { return Elements(javaLang("Override")); }

  Elements operator()(at::FunctionalInterface) const {
    return Elements(javaLang("FunctionalInterface"));
  }
};

}  // namespace

Phrase AnnotationText::whole() const {
  Phrase phrase(name);
  if (elements.empty()) return phrase;
  phrase.text("(").list(elements, [&](const Phrase& element) { phrase.append(element); });
  return phrase.text(")");
}

AnnotationText textOf(const Annotation& annotation, const std::string& fingerprint) {
  return std::visit(ElementsOf{&fingerprint}, annotation.value()).finish();
}

}  // namespace cxxtract
