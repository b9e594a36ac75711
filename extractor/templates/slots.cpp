#include "extractor/templates/slots.h"

#include <llvm/ADT/SmallBitVector.h>

#include <algorithm>

namespace cxxtract {
namespace {

using clang::QualType;
using Kind = Choice::Kind;

/// How a type parameter appears among the function's parameters.
struct Appearances {
  size_t bare = 0;  // as `T`, or a reference to it
  bool isForwarded = false;
  bool isPointee = false;       // `T*`
  bool isConstPointee = false;  // `const T*`
};

class SlotFinder {
 public:
  SlotFinder(const SearchTools& tools, clang::FunctionTemplateDecl& pattern, const Site& site)
      : tools_(tools), pattern_(pattern), site_(site), isCovered_(parameters_.size()) {
    clang::Sema::MarkDeducedTemplateParameters(context_, &pattern, isDeduced_);
  }

  std::vector<Slot> find() {
    addSelf();
    for (const clang::ParmVarDecl* parameter : function_.parameters())
      addShape(parameter->getType());
    for (unsigned index = 0; index < parameters_.size(); ++index) {
      if (isCovered_[index] || isLeftToItself(index)) continue;
      if (!llvm::isa<clang::TemplateTypeParmDecl>(parameters_.getParam(index))) return {};
      addType(index);
    }
    return std::move(slots_);
  }

 private:
  [[nodiscard]] bool isLeftToItself(unsigned index) const {
    const clang::NamedDecl* parameter = parameters_.getParam(index);
    if (parameter->isTemplateParameterPack()) {
      return appearancesOf(index).bare == 0 || llvm::isa<clang::CXXConstructorDecl>(function_);
    }
    return hasDefault(parameter) && !isDeduced_[index] &&
           (parameters_.size() > 1 || parameter->getIdentifier() == nullptr);
  }

  [[nodiscard]] Appearances appearancesOf(unsigned index) const {
    Appearances seen;
    for (const clang::ParmVarDecl* parameter : function_.parameters()) {
      const QualType type = parameter->getType().getNonPackExpansionType();
      const QualType value = type.getNonReferenceType();
      if (parameterIndexOf(value, parameters_.getDepth()) == index) {
        ++seen.bare;
        seen.isForwarded |= type->isRValueReferenceType() && !value.hasQualifiers();
      } else if (value->isPointerType() &&
                 parameterIndexOf(value->getPointeeType(), parameters_.getDepth()) == index) {
        (value->getPointeeType().isConstQualified() ? seen.isConstPointee : seen.isPointee) = true;
      }
    }
    return seen;
  }

  /// A deduced `this` is the class itself, const or not.
  void addSelf() {
    if (!function_.hasCXXExplicitFunctionObjectParameter()) return;
    const QualType taken = function_.getParamDecl(0)->getType();
    const auto index = parameterIndexOf(taken.getNonReferenceType(), parameters_.getDepth());
    if (!index) return;
    const QualType self = context_.getCanonicalTagType(tools_.table.stateOf(*site_.parent).decl);
    std::vector<QualType> types{self};
    if (taken->isReferenceType() && !taken.getNonReferenceType().isConstQualified()) {
      types.push_back(self.withConst());
    }
    Slot& slot = slots_.emplace_back(Slot{.index = index});
    for (const QualType type : types) {
      const bool isForwarded = appearancesOf(*index).isForwarded;
      slot.choices.push_back(
          {Kind::Evident, isForwarded ? context_.getLValueReferenceType(type) : type});
    }
    isCovered_.set(*index);
  }

  void addShape(QualType type) {
    const clang::ClassTemplateDecl* taken = templateTakenBy(type);
    if (taken == nullptr) return;
    llvm::SmallBitVector decided(parameters_.size());
    tools_.table.unit().sema().MarkUsedTemplateParameters(
        *clang::TemplateArgumentList::CreateCopy(context_, {clang::TemplateArgument(type)}),
        /*OnlyDeduced=*/true, parameters_.getDepth(), decided);
    // The element of a standard container may be anything.
    const bool isOpen =
        tools_.table.originOf(*taken) == Origin::Standard && decided.count() == 1 &&
        llvm::isa<clang::TemplateTypeParmDecl>(parameters_.getParam(decided.find_first()));
    if (isOpen || !decided.test(isCovered_)) return;
    isCovered_ |= decided;
    Slot& slot = slots_.emplace_back();
    for (Arguments& arguments : tools_.bound.matches(type, pattern_, site_.parent)) {
      slot.choices.push_back({.kind = Kind::Evident, .shape = std::move(arguments)});
    }
  }

  void addType(unsigned index) {
    const Appearances seen = appearancesOf(index);
    const MemberNames& members = needs_.members[index];
    Slot& slot = slots_.emplace_back(Slot{index, isDeduced_[index], seen.isForwarded});
    for (const QualType type : tools_.templates.basicTypes()) {
      if (tools_.bound.hasAll(type, members)) slot.choices.push_back({Kind::Basic, type});
    }
    // Where there is room for only a few, bool is the least use.
    std::ranges::stable_partition(slot.choices,
                                  [](const Choice& each) { return !each.type->isBooleanType(); });
    if (parameters_.getParam(index)->isTemplateParameterPack()) return;
    if (members.empty()) addStandbys(slot, seen);
    const auto isCall = [](clang::DeclarationName name) {
      return name.getCXXOverloadedOperator() == clang::OO_Call;
    };
    if (seen.bare == 1 && llvm::all_of(members, isCall)) slot.choices.push_back({Kind::Lambda});
    addClasses(slot, members);
    std::ranges::stable_sort(slot.choices, {}, &Choice::kind);
  }

  void addStandbys(Slot& slot, const Appearances& seen) {
    const auto add = [&](QualType type, QualType unless) {
      slot.choices.push_back({Kind::Standby, type, unless});
    };
    // Java passes a float for a double, and would prefer the new overload for its old calls.
    add(context_.FloatTy, seen.bare > 0 ? context_.DoubleTy : QualType());
    add(context_.getIntTypeForBitwidth(64, 0), context_.getIntTypeForBitwidth(64, 1));
    if (seen.isPointee) {
      add(context_.CharTy.withConst(), context_.IntTy);
    } else if (seen.isConstPointee) {
      add(context_.CharTy, {});
    }
  }

  void addClasses(Slot& slot, const MemberNames& members) {
    for (const BoundTypes::Candidate& each : tools_.bound.nearestTo(pattern_, site_.parent)) {
      if (!tools_.bound.hasAll(each.type, members)) continue;
      const bool isNamed =
          needs_.namedTypes.contains(each.type->getAsTagDecl()->getCanonicalDecl());
      // Code for numbers compiles for a plain enum too, and was not meant for it.
      const bool isEnum = each.record == nullptr;
      if (!members.empty() || (isNamed && isEnum && !isInSignature(each.type))) {
        slot.choices.push_back({Kind::Evident, each.type});
      } else {
        const auto place = isNamed ? slot.choices.begin() : slot.choices.end();
        slot.choices.insert(place, {Kind::Nearby, each.type, isEnum ? context_.IntTy : QualType()});
      }
    }
    if (members.empty()) slot.choices.push_back({Kind::Blank, tools_.standIns.blank()});
    for (const BoundTypes::Candidate& each : tools_.bound.standard()) {
      if (tools_.bound.hasAll(each.type, members))
        slot.choices.push_back({Kind::LastResort, each.type});
    }
  }

  [[nodiscard]] bool isInSignature(QualType type) const {
    const auto isIt = [&](QualType written) {
      return clang::ASTContext::hasSameUnqualifiedType(written.getNonReferenceType(), type);
    };
    return isIt(function_.getReturnType()) ||
           llvm::any_of(function_.parameters(), [&](auto* each) { return isIt(each->getType()); });
  }

  const SearchTools& tools_;
  clang::FunctionTemplateDecl& pattern_;
  const Site& site_;
  clang::ASTContext& context_ = pattern_.getASTContext();
  const clang::FunctionDecl& function_ = *pattern_.getTemplatedDecl();
  const clang::TemplateParameterList& parameters_ = *pattern_.getTemplateParameters();
  TemplateNeeds needs_ = needsOf(pattern_);
  llvm::SmallBitVector isDeduced_;
  llvm::SmallBitVector isCovered_;
  std::vector<Slot> slots_;
};

}  // namespace

std::vector<Slot> slotsOf(const SearchTools& tools, clang::FunctionTemplateDecl& pattern,
                          const Site& site) {
  return SlotFinder(tools, pattern, site).find();
}

}  // namespace cxxtract
