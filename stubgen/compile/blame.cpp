#include "stubgen/compile/blame.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>

#include "stubgen/compile/use_graph.h"

namespace cxxtract {
namespace {

class Blame {
 public:
  Blame(const Unit& unit, clang::ASTContext& context)
      : unit_(unit), sources_(context.getSourceManager()) {
    addRoots(*context.getTranslationUnitDecl());
  }

  void explain(const UnitError& error) {
    if (error.pattern != nullptr) {
      for (const clang::FunctionDecl* function : graph_.functions()) {
        if (clang::declaresSameEntity(function->getTemplateInstantiationPattern(), error.pattern)) {
          spread(function, error.message);
        }
      }
    }
    if (error.requestedAt.isValid()) {
      // A shared template is not at fault for one of its instantiations.
      const Piece* piece = pieceAt(error.requestedAt);
      if (piece != nullptr && piece->kind == Piece::Kind::Stub) {
        blamed_.emplace(piece->name, error.message);
      }
      for (const clang::Decl* declaration : error.beingDefined) {
        spread(declaration, error.message);
      }
    } else if (const Piece* piece = pieceAt(error.location)) {
      // After an unclosed brace the parser is still inside an earlier piece.
      const Piece* open = pieceAt(error.enclosing);
      blamed_.emplace((open != nullptr ? open : piece)->name, error.message);
    } else if (const clang::Decl* function = functionAround(error.location)) {
      spread(function, error.message);
    }
  }

  std::map<std::string, std::string> take() { return std::move(blamed_); }

 private:
  [[nodiscard]] const Piece* pieceAt(clang::SourceLocation location) const {
    if (location.isInvalid()) {
      return nullptr;
    }
    const auto [file, offset] = sources_.getDecomposedExpansionLoc(location);
    return file == sources_.getMainFileID() ? unit_.pieceAt(offset) : nullptr;
  }

  void addRoots(const clang::DeclContext& scope) {
    for (const clang::Decl* declaration : scope.noload_decls()) {
      const Piece* piece =
          declaration->isFromASTFile() ? nullptr : pieceAt(declaration->getLocation());
      if (piece == nullptr) {
        continue;
      }
      if (llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(declaration)) {
        addRoots(*llvm::cast<clang::DeclContext>(declaration));
      } else if (llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration) &&
                 piece->kind == Piece::Kind::Stub) {
        roots_[declaration->getCanonicalDecl()] = piece;
        graph_.add(declaration);
      }
    }
  }

  /// For errors of code generation. A template's text does not tell which instantiation failed.
  [[nodiscard]] const clang::Decl* functionAround(clang::SourceLocation location) const {
    if (location.isInvalid()) {
      return nullptr;
    }
    const clang::SourceLocation place = sources_.getExpansionLoc(location);
    for (const clang::FunctionDecl* function : graph_.functions()) {
      const auto range = sources_.getExpansionRange(function->getSourceRange());
      if (!function->isTemplateInstantiation() && range.isValid() &&
          !function->getLocation().isMacroID() &&
          sources_.isPointWithin(place, range.getBegin(), range.getEnd())) {
        return function;
      }
    }
    return nullptr;
  }

  void spread(const clang::Decl* broken, const std::string& message) {
    std::vector<const clang::Decl*> pending{broken->getCanonicalDecl()};
    while (!pending.empty()) {
      const clang::Decl* declaration = pending.back();
      pending.pop_back();
      if (!broken_.insert(declaration).second) {
        continue;
      }
      if (const Piece* piece = roots_.lookup(declaration)) {
        blamed_.emplace(piece->name, message);
      }
      llvm::append_range(pending, graph_.usersOf(declaration));
    }
  }

  const Unit& unit_;
  const clang::SourceManager& sources_;
  UseGraph graph_;
  llvm::DenseMap<const clang::Decl*, const Piece*> roots_;
  llvm::DenseSet<const clang::Decl*> broken_;
  std::map<std::string, std::string> blamed_;
};

}  // namespace

std::map<std::string, std::string> blamePieces(const Unit& unit,
                                               const std::vector<UnitError>& errors,
                                               clang::ASTContext& context) {
  Blame blame(unit, context);
  for (const UnitError& error : errors) {
    blame.explain(error);
  }
  return blame.take();
}

}  // namespace cxxtract
