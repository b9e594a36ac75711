#include "extractor/selection/inference.h"

#include <algorithm>
#include <list>

#include "extractor/declarations/predicates.h"
#include "extractor/templates/class_search.h"
#include "extractor/templates/function_search.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;

/// Class templates may add so many functions, and so may function templates.
constexpr size_t kFunctions = 400;
/// Each search may have Clang instantiate so many templates.
constexpr size_t kWork = 50'000;
/// One class may be what another is made from.
constexpr int kClassRounds = 2;

/// What a search may still spend.
class Allowance {
 public:
  Allowance(const Api& api, const GuessCheck& check) : api_(api), check_(check) {}

  [[nodiscard]] bool isSpent() const {
    return api_.functions.size() - functions_ >= kFunctions || check_.work() - work_ >= kWork;
  }

 private:
  const Api& api_;
  const GuessCheck& check_;
  size_t functions_ = api_.functions.size();
  size_t work_ = check_.work();
};

/// Other operators are deduced from their operands, and Java seldom has a use for a `&&` method.
bool isSearched(const clang::FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (method != nullptr && method->getRefQualifier() == clang::RQ_RValue) return false;
  const clang::OverloadedOperatorKind kind = function.getOverloadedOperator();
  return !whyUncallable(function) && !llvm::isa<clang::CXXConversionDecl>(function) &&
         (kind == clang::OO_None || kind == clang::OO_Call || kind == clang::OO_Subscript ||
          function.hasCXXExplicitFunctionObjectParameter());
}

/// Where a class offers what it inherits.
const clang::NamedDecl* injectedNameOf(const clang::RecordDecl& decl) {
  for (const clang::Decl* member : decl.decls()) {
    const auto* name = dyn_cast<clang::CXXRecordDecl>(member);
    if (name != nullptr && name->isInjectedClassName()) return name;
  }
  return nullptr;
}

class Inference {
 public:
  Inference(DeclarationTable& table, Snippets& snippets, FunctionImporter& functions,
            TemplateImporter& templates, Selection& selection, const ExtractOptions& options)
      : table_(table),
        selection_(selection),
        standIns_(table.unit(), snippets),
        exports_(table.speller(),
                 options.exportedSymbols ? options.exportedSymbols() : std::vector<std::string>()),
        tools_{table, snippets, functions, templates, standIns_, exports_, *bound_} {}

  void addClasses() {
    const Allowance allowance(table_.api(), tools_.templates.check());
    std::vector<clang::ClassTemplateDecl*> patterns;
    for (const TemplateOffer& offer : table_.templates()) {
      const auto* pattern = dyn_cast<clang::ClassTemplateDecl>(offer.decl);
      const auto* definition =
          pattern != nullptr ? pattern->getTemplatedDecl()->getDefinition() : nullptr;
      if (definition != nullptr && isWanted(offer))
        patterns.push_back(definition->getDescribedClassTemplate());
    }
    for (int round = 0; round <= kClassRounds; ++round) {
      for (clang::ClassTemplateDecl* pattern : patterns) {
        if (allowance.isSpent() || !selection_.hasRoom()) break;
        if (round > 0 && table_.isUsed(*pattern)) continue;
        const auto search = round == 0 ? provenSpecialisations : likelySpecialisations;
        for (clang::CXXRecordDecl* decl : search(tools_, *pattern)) {
          if (!allowance.isSpent()) addClass(*decl);
        }
      }
      takeStock();
    }
  }

  /// Each template gets one more specialisation in turn, so that all have some.
  void addFunctions() {
    std::list<FunctionSearch> searches;
    for (const bool isUsed : {false, true}) {
      for (const TemplateOffer& offer : table_.templates()) {
        auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(offer.decl);
        if (pattern == nullptr || table_.isUsed(*pattern) != isUsed ||
            !isSearched(*pattern->getTemplatedDecl()) || !isWanted(offer)) {
          continue;
        }
        for (const Site& site : sitesOf(offer)) {
          searches.emplace_back(tools_, *pattern->getMostRecentDecl(), site);
        }
      }
    }
    const Allowance allowance(table_.api(), tools_.templates.check());
    while (!searches.empty()) {
      searches.remove_if([&](FunctionSearch& search) {
        const Function* function = allowance.isSpent() ? nullptr : search.next();
        if (function != nullptr) {
          selection_.admitInferred(*function);
        } else if (search.isCutShort()) {
          tools_.templates.noteCutShort(search.pattern());
        }
        return function == nullptr;
      });
    }
  }

 private:
  [[nodiscard]] std::function<bool(const Declaration&)> boundTest() const {
    return [this](const Declaration& declaration) { return selection_.isKept(declaration); };
  }

  void takeStock() { bound_.emplace(table_, boundTest()); }

  bool isWanted(const TemplateOffer& offer) {
    const Record* owner = offer.site.parent;
    const clang::FunctionDecl* function = offer.decl->getAsFunction();
    const bool isMethod = function != nullptr && function->hasCXXExplicitFunctionObjectParameter();
    if (offer.site.access != Access::Public ||
        (owner != nullptr && !isMethod &&
         (owner->smartPointer || (isInternal(owner->namespaces) && owner->aliases.empty())))) {
      return false;
    }
    Declaration described;
    table_.describe(described, *offer.decl, offer.site, offer.decl->getNameAsString());
    return selection_.wants(described);
  }

  void addClass(clang::CXXRecordDecl& decl) {
    Record& record = table_.recordOf(decl);
    if (record.skip || selection_.isKept(record)) return;
    record.isInferred = true;
    selection_.admitInferred(record);
  }

  /// A deduced `this` is the derived class where the call is on one, so each gets its own method.
  std::vector<Site> sitesOf(const TemplateOffer& offer) {
    std::vector<Site> sites{offer.site};
    if (!offer.decl->getAsFunction()->hasCXXExplicitFunctionObjectParameter()) return sites;
    for (Record& record : table_.api().records) {
      if (&record == offer.site.parent || record.origin != Origin::Own ||
          !selection_.isKept(record) || !Hierarchy::isBaseOf(*offer.site.parent, record)) {
        continue;
      }
      if (const clang::NamedDecl* name = injectedNameOf(*table_.stateOf(record).decl)) {
        sites.push_back({.decl = name, .parent = &record});
      }
    }
    return sites;
  }

  DeclarationTable& table_;
  Selection& selection_;
  StandIns standIns_;
  ExportedTemplates exports_;
  std::optional<BoundTypes> bound_{std::in_place, table_, boundTest()};
  SearchTools tools_;
};

}  // namespace

void inferSpecialisations(DeclarationTable& table, Snippets& snippets, FunctionImporter& functions,
                          TemplateImporter& templates, Selection& selection,
                          const ExtractOptions& options) {
  if (table.templates().empty()) return;
  Inference inference(table, snippets, functions, templates, selection, options);
  inference.addClasses();
  inference.addFunctions();
  // The headers need not have included it, and the stubs now name it.
  const auto takesLambda = [](const Function& function) {
    return function.isInferred && function.signature.find("std::function<") != std::string::npos;
  };
  if (std::ranges::any_of(table.api().functions, takesLambda)) {
    table.api().compilation.epilogue += "#include <functional>\n";
  }
}

}  // namespace cxxtract
