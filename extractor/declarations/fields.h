// A class's data members.
#pragma once

#include <cstdint>

#include "extractor/declarations/declaration_table.h"

namespace cxxtract {

/// `baseOffset` is that of the member's class in the site's, in bits.
void importField(DeclarationTable& table, const clang::ValueDecl& member, const Site& site,
                 std::uint64_t baseOffset = 0);

/// For a field of a base that a using-declaration names.
void importInheritedField(DeclarationTable& table, const clang::ValueDecl& member,
                          const Site& site);

}  // namespace cxxtract
