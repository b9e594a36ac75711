// Makes Clang lay classes out as GCC does.
//
// A derived class may put its members in a base's tail padding unless the base is a "POD for the
// purpose of layout" (Itanium C++ ABI, 1.1 and 2.4). GCC counts fewer classes as that than Clang.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <functional>
#include <memory>

#include "model/basics.h"

namespace clang {
class CXXRecordDecl;
class RecordDecl;
}  // namespace clang

namespace cxxtract {

/// Whether a class that now counts as a POD would not under `rule`.
bool losesPod(const clang::CXXRecordDecl& record, LayoutRule rule);

/// Whether it has a packed bit-field that Clang aligns all the same, as it does in the layout of
/// Windows, where GCC does not.
bool alignsPackedBitFields(const clang::RecordDecl& record);

/// Applies `rule` to each class that is completed, and then tells `observer` of the class. It must
/// come before any consumer that looks at layouts.
std::unique_ptr<clang::ASTConsumer> layOutBy(
    LayoutRule rule, std::function<void(const clang::CXXRecordDecl&)> observer = nullptr);

}  // namespace cxxtract
