// What Clang is in the middle of.
#pragma once

namespace clang {
class FunctionDecl;
class Sema;
}  // namespace clang

namespace cxxtract {

/// From now on, keeps the thread's focus on the declaration that Clang parses or instantiates.
void followWork(clang::Sema& sema);

/// The templated function whose body is being read, if any.
const clang::FunctionDecl* templateBeingParsed(const clang::Sema& sema);

}  // namespace cxxtract
