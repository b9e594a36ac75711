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
  <clang/Sema/Sema.h>)
