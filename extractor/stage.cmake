# Sema.h alone takes several times longer to parse than any file here.
target_precompile_headers(extractor PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>
  <clang/Parse/Parser.h>
  <clang/Sema/Lookup.h>
  <clang/Sema/Sema.h>
  <fmt/format.h>
  <filesystem>)
# With a timestamp in the precompiled header, ccache would never hit.
target_compile_options(extractor PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
