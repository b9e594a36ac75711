// Imports the members of a class that is not the library's own.
#pragma once

#include <vector>

#include "extractor/declarations/declaration_importer.h"
#include "extractor/templates/template_importer.h"

namespace cxxtract {

/// A function, a field or a variable of a neighbour.
struct NeighbourMember {
  Declaration* declaration = nullptr;
  std::vector<const Type*> types;  // all that Java would see of it, the result first
  bool isPure = false;
};

class NeighbourImporter {
 public:
  NeighbourImporter(DeclarationTable& table, Snippets& snippets, DeclarationImporter& declarations,
                    TemplateImporter& templates)
      : table_(table), snippets_(snippets), declarations_(declarations), templates_(templates) {}

  /// Whether it is defined, and its members would be of use to Java.
  bool canOpen(const Record& record);
  /// The public ones, inherited ones too.
  size_t countMembers(const Record& record);

  /// Makes it a neighbour. Those of its bases that are standard classes give it their members.
  std::vector<NeighbourMember> open(const Record& record);
  /// Gives one of the library's classes the members of its standard bases.
  std::vector<NeighbourMember> inherit(const Record& record);

  /// The header that defines it, unless that is the platform's. Empty if there is none.
  std::string headerOf(const Record& record);
  /// The classes that its header derives from it.
  std::vector<const Record*> derivedBeside(const Record& record);
  /// Imports the free functions of its header that return one.
  std::vector<NeighbourMember> importMakers(const Record& record);

 private:
  struct Marks {
    size_t functions = 0;
    size_t fields = 0;
    size_t variables = 0;
    size_t leftovers = 0;
  };

  [[nodiscard]] Marks marks() const;
  std::vector<NeighbourMember> addedSince(const Marks& before);

  std::vector<clang::NamedDecl*> declaredBeside(const Record& record);

  void importDeclared(RecordState& state);
  void importFromStandardBases(RecordState& state);
  void importFromStandardBase(RecordState& state, const Record& nearest, const Record& base);
  void importStandard(clang::NamedDecl& member, const Site& site, const Record& standard);
  void importFreeOperators(RecordState& state);

  DeclarationTable& table_;
  Snippets& snippets_;
  DeclarationImporter& declarations_;
  TemplateImporter& templates_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  Api& api_ = table_.api();
};

}  // namespace cxxtract
