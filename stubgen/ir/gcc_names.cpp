// GCC leaves out what the Itanium ABI added in 2023: constraints, and the types of template
// parameters. It also writes qualified names within expressions otherwise, and omits the ABI tags
// of templates and of some local variables. So two symbols match if they demangle to the same text,
// with those parts left out.
#include "stubgen/ir/gcc_names.h"

#include <llvm/Demangle/ItaniumDemangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/Regex.h>

#include <cstdlib>

#include "model/text.h"
#include "stubgen/ir/linkage.h"

namespace cxxtract {
namespace {

namespace itanium = llvm::itanium_demangle;
using itanium::Node;

constexpr std::string_view kConstraint = "<constraint>";
constexpr llvm::StringLiteral kTag = "[abi:";

class NodeMemory {
 public:
  void reset() { memory_.Reset(); }

  template <class T, class... Arguments>
  T* makeNode(Arguments&&... arguments) {
    return new (memory_.Allocate<T>()) T(std::forward<Arguments>(arguments)...);
  }

  void* allocateNodeArray(size_t size) { return static_cast<void*>(memory_.Allocate<Node*>(size)); }

 private:
  llvm::BumpPtrAllocator memory_;
};

class Parser : public itanium::AbstractManglingParser<Parser, NodeMemory> {
 public:
  Parser(llvm::StringRef symbol, bool qualifiersAreTypes)
      : AbstractManglingParser(symbol.begin(), symbol.end()),
        qualifiersAreTypes_(qualifiersAreTypes) {}

  std::string variants;  // of constructors and destructors, which all print alike

  Node* parseCtorDtorName(Node*& scope, NameState* state) {
    variants += {look(), look(1)};
    return AbstractManglingParser::parseCtorDtorName(scope, state);
  }

  Node* parseConstraintExpr() {
    return parseExpr() == nullptr ? nullptr : make<itanium::NameType>(kConstraint);
  }

  /// By its index alone, since a constraint counts its level otherwise than a signature.
  Node* parseTemplateParam() {
    const bool hasLevel = consumeIf("TL");
    if (hasLevel ? parseNumber().empty() || !consumeIf('_') : !consumeIf('T')) {
      return nullptr;
    }
    const char* index = First;
    parseNumber();
    return consumeIf('_') ? make<itanium::NameType>(std::string_view(index, First)) : nullptr;
  }

  /// Without its qualifiers.
  Node* parseUnresolvedName(bool isGlobal) {
    if (qualifiersAreTypes_ && consumeIf("sr")) {
      return parseType() == nullptr ? nullptr : parseBaseUnresolvedName();
    }
    Node* name = AbstractManglingParser::parseUnresolvedName(isGlobal);
    if (name != nullptr && name->getKind() == Node::KQualifiedName) {
      static_cast<itanium::QualifiedName*>(name)->match(
          [&](const Node*, const Node* last) { name = const_cast<Node*>(last); });
    }
    return name;
  }

 private:
  bool qualifiersAreTypes_;  // as GCC writes them
};

/// Empty if it cannot be read in that way.
std::string meaningOf(llvm::StringRef symbol, bool qualifiersAreTypes) {
  Parser parser(symbol, qualifiersAreTypes);
  const Node* root = parser.parse();
  if (root == nullptr) {
    return "";
  }
  itanium::OutputBuffer text;
  root->print(text);
  std::string meaning = parser.variants + ' ' + std::string(std::string_view(text));
  std::free(text.getBuffer());
  return meaning;
}

/// Whether these template arguments are those of a function or a variable, and not of a class.
bool endName(llvm::StringRef arguments) {
  int depth = 0;
  do {
    depth += static_cast<int>(arguments.starts_with("<")) - arguments.starts_with(">");
    arguments = arguments.substr(1);
  } while (depth > 0 && !arguments.empty());
  return depth == 0 && (arguments.empty() || arguments.starts_with("("));
}

/// Other tags must stay: they tell `std::string f()` of one string ABI from that of the other.
std::string withoutTagsThatGccOmits(llvm::StringRef meaning) {
  std::string kept;
  while (meaning.contains(kTag)) {
    const auto [before, tagged] = meaning.split(kTag);
    const auto [tag, after] = tagged.split(']');
    llvm::StringRef rest = after;
    while (rest.starts_with(kTag)) {
      rest = rest.split(']').second;
    }
    kept += before;
    const bool isOfTemplate = rest.starts_with("<") && endName(rest);
    const bool isRepeatedByLocal = rest.empty() && llvm::StringRef(kept).contains(tag);
    if (!isOfTemplate && !isRepeatedByLocal) {
      kept += (kTag + tag + "]").str();
    }
    meaning = after;
  }
  return kept + meaning.str();
}

/// Spares most bindings the index. A class's vtable and type information are no matter of dispute.
bool mayDiffer(llvm::StringRef symbol) {
  static const llvm::Regex kDisputed("T[knty]|Q|sr|LDn0E|B[0-9]");
  static const llvm::Regex kOfClass("^_ZT[VISTC]");
  return symbol.starts_with("_Z") && kDisputed.match(symbol) && !kOfClass.match(symbol);
}

}  // namespace

void GccNames::index() const {
  for (const auto& [name, provider] : symbols_) {
    const llvm::StringRef symbol = name;
    const bool isLocal = symbol.starts_with("_ZZ") || symbol.starts_with("_ZGVZ");
    if (!symbol.starts_with("_Z") || (!isLocal && !symbol.contains('I'))) {
      continue;
    }
    for (const std::string& meaning :
         {meaningOf(symbol, false), symbol.contains("sr") ? meaningOf(symbol, true) : ""}) {
      if (!meaning.empty()) {
        std::string& known = byMeaning_.try_emplace(meaning, name).first->second;
        known = known == name ? name : "";
      }
    }
  }
}

std::string GccNames::nameInLibrary(const std::string& symbol) const {
  std::call_once(isIndexed_, [this] { index(); });
  const std::string meaning =
      replaced(meaningOf(symbol, false), " requires " + std::string(kConstraint), "");
  for (const std::string& each : {meaning, withoutTagsThatGccOmits(meaning)}) {
    if (const auto found = byMeaning_.find(each); found != byMeaning_.end()) {
      return found->second;
    }
  }
  return "";
}

void GccNames::apply(llvm::Module& module) const {
  for (llvm::GlobalValue& value : module.global_values()) {
    const bool isShared = llvm::isa<llvm::GlobalVariable>(value) && value.isWeakForLinker();
    if (!isShared && !value.isDeclarationForLinker()) {
      continue;
    }
    const std::string symbol = symbolOf(value);
    if (symbols_.contains(symbol) || !mayDiffer(symbol)) {
      continue;
    }
    const std::string name = nameInLibrary(symbol);
    if (!name.empty() && module.getNamedValue(name) == nullptr) {
      value.setName(name);
    }
  }
}

}  // namespace cxxtract
