// What a class can be used as: a condition, a range, a smart pointer.
#pragma once

#include "extractor/declarations/declaration_table.h"
#include "extractor/parse/snippets.h"

namespace cxxtract {

/// The class must have been laid out.
void readProtocols(DeclarationTable& table, Snippets& snippets, Record& record,
                   clang::CXXRecordDecl& decl);

}  // namespace cxxtract
