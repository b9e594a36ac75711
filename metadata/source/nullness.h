// Nullness in JSpecify's terms. Its annotations are on types, where the plan has them on members.
#pragma once

#include <string_view>
#include <vector>

#include "metadata/names/source_text.h"
#include "model/annotations.h"
#include "model/basics.h"

namespace cxxtract {

inline constexpr std::string_view kNullnessPackage = "org.jspecify.annotations";

bool isNullness(const Annotation& annotation);

/// The type, with the nullness among these annotations in the place where Java wants it.
SourceText withNullness(const JavaType& type, const Annotations& annotations);

/// Sources that let a binding compile without JSpecify's JAR. Their classes must not be shipped,
/// since they would clash with the real ones.
std::vector<TextFile> nullnessDeclarations();

}  // namespace cxxtract
