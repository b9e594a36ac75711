#include "metadata/source/nullness.h"

#include <fmt/format.h>

#include <algorithm>

#include "metadata/source/annotation_text.h"
#include "metadata/source/phrase.h"

namespace cxxtract {
namespace {

TextFile declarationOf(std::string_view name, std::string_view meaning) {
  constexpr std::string_view kSource = R"(package {0};

/** {2} This stands in for JSpecify's annotation while the binding compiles. */
@java.lang.annotation.Documented
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE)
public @interface {1} {{}}
)";
  return {fmt::format("org/jspecify/annotations/{}.java", name),
          fmt::format(kSource, kNullnessPackage, name, meaning)};
}

}  // namespace

bool isNullness(const Annotation& annotation) {
  return annotation.is<at::NonNull>() || annotation.is<at::Nullable>();
}

SourceText withNullness(const JavaType& type, const Annotations& annotations) {
  SourceText text = textOf(type);
  const auto nullness = std::ranges::find_if(annotations, isNullness);
  if (nullness == annotations.end()) return text;
  const SourceText annotation = textOf(*nullness, "").name + " ";
  if (type.dimensions > 0) {
    const size_t brackets = text.size() - type.brackets().size();
    return text.slice(0, brackets) + " " + annotation + text.slice(brackets, text.size());
  }
  if (type.kind != JavaType::Kind::Class) return text;
  // It goes after the package and the outer classes, as in `java.util.Map.@NonNull Entry`.
  const std::optional<JavaClassName> outer = type.name.outer();
  const SourceText scope = outer ? SourceText(*outer) + "." : SourceText::packageOf(type.name);
  return scope + annotation + type.name.simple() + text.slice(type.name.path.size(), text.size());
}

std::vector<TextFile> nullnessDeclarations() {
  return {declarationOf("NonNull", "Never null."), declarationOf("Nullable", "May be null.")};
}

}  // namespace cxxtract
