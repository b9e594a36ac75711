// The size, bases and traits of classes, structs and unions.
#pragma once

#include "extractor/declarations/declaration_table.h"

namespace cxxtract {

/// Instantiates the class if need be, and skips it if that fails. Returns whether it is complete.
bool completeClass(TranslationUnit& unit, RecordState& state);

/// Does nothing for a class without a definition, or a second time.
void layOut(DeclarationTable& table, RecordState& state);

/// Whether the class declares or inherits one.
bool hasMember(TranslationUnit& unit, clang::CXXRecordDecl& decl, clang::DeclarationName name);

}  // namespace cxxtract
