#include "extractor/parse/layout_rules.h"

#include <clang/Basic/LangStandard.h>

namespace cxxtract {

LayoutRules layoutRulesFor(const std::set<Compiler>& compilers, const std::string& standard,
                           bool isStandardKnown) {
  const auto* named = clang::LangStandard::getLangStandardForName(standard);
  const LayoutRule ofStandard =
      named != nullptr && named->isCPlusPlus20() ? LayoutRule::Gcc20 : LayoutRule::Gcc17;
  std::set<LayoutRule> rules;
  if (compilers.contains(Compiler::Clang)) rules.insert(LayoutRule::Clang);
  if (compilers.contains(Compiler::Gcc)) rules.insert(LayoutRule::Gcc17);
  if (compilers.contains(Compiler::GccBefore16)) {
    rules.insert({ofStandard, isStandardKnown ? ofStandard : LayoutRule::Gcc17});
  }
  if (rules.empty()) rules.insert(ofStandard);
  return {*rules.begin(), *rules.rbegin()};
}

}  // namespace cxxtract
