// What has to be chosen for a function template, and the choices that there is evidence for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "extractor/templates/search_tools.h"

namespace cxxtract {

struct Choice {
  /// In the order in which they are tried.
  enum class Kind : std::uint8_t {
    Basic,    // a number or text
    Standby,  // another one, for a template that has no use for the usual one
    Lambda,
    Evident,  // the template names it, or it has the members or the shape that the template needs
    Blank,    // never bound: if it compiles, so would anything
    Nearby,   // another of the library's types
    LastResort,
  };

  Kind kind = Kind::Basic;
  clang::QualType type;
  clang::QualType unless;  // it is not wanted if this type fits
  Arguments shape;         // in place of a type
};

/// A type parameter, or all the parameters in the type of one argument, as in `Vec<N, T>`.
struct Slot {
  std::optional<unsigned> index;  // of the type parameter
  bool isDeduced = true;
  bool isForwarded = false;  // `T&&`
  std::vector<Choice> choices;
};

/// Nothing if the template has a parameter for which nothing can be chosen.
std::vector<Slot> slotsOf(const SearchTools& tools, clang::FunctionTemplateDecl& pattern,
                          const Site& site);

}  // namespace cxxtract
