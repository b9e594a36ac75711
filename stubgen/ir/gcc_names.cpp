// GCC before 14 does not mangle constraints or the types of template parameters. It also writes
// qualified names within expressions otherwise, and the two compilers disagree on the ABI tags of
// templates and of local variables. So two symbols match if they demangle to the same text, with
// those parts left out.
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

/// `omits` gets a tag, and the text before it and after its run of tags.
std::string withoutTags(
    llvm::StringRef meaning,
    llvm::function_ref<bool(llvm::StringRef, llvm::StringRef, llvm::StringRef)> omits) {
  std::string kept;
  while (meaning.contains(kTag)) {
    const auto [before, tagged] = meaning.split(kTag);
    const auto [tag, after] = tagged.split(']');
    llvm::StringRef rest = after;
    while (rest.starts_with(kTag)) {
      rest = rest.split(']').second;
    }
    kept += before;
    if (!omits(tag, kept, rest)) {
      kept += (kTag + tag + "]").str();
    }
    meaning = after;
  }
  return kept + meaning.str();
}

/// Within a function, a tag that its name has already.
bool isRepeated(llvm::StringRef tag, llvm::StringRef before, llvm::StringRef /*after*/) {
  return (before.contains(")::") || before.contains(" const::")) && before.contains(tag);
}

/// Of a template of functions or variables. Those of a class, and of a plain function, tell
/// `std::string f()` in one string ABI from that in the other.
bool isOfTemplate(llvm::StringRef /*tag*/, llvm::StringRef /*before*/, llvm::StringRef after) {
  if (!after.starts_with("<")) {
    return false;
  }
  int depth = 0;
  do {
    depth += static_cast<int>(after.starts_with("<")) - static_cast<int>(after.starts_with(">"));
    after = after.substr(1);
  } while (depth > 0 && !after.empty());
  return depth == 0 && (after.empty() || after.starts_with("("));
}

bool isLocal(llvm::StringRef symbol) {
  return symbol.starts_with("_ZZ") || symbol.starts_with("_ZGVZ");
}

/// Only these have been seen to differ. A class's vtable and type information do not.
bool mayDiffer(llvm::StringRef symbol) {
  return isLocal(symbol) || (symbol.starts_with("_Z") && symbol.contains('I') &&
                             (!symbol.starts_with("_ZT") || symbol.starts_with("_ZTH")));
}

/// Empty if it cannot be read in that way.
std::string meaningOf(llvm::StringRef symbol, bool qualifiersAreTypes) {
  Parser parser(symbol, qualifiersAreTypes);
  const Node* root = parser.parse();
  if (root == nullptr) {
    return "";
  }
  itanium::OutputBuffer text;
  root->print(text);
  const std::string meaning = withoutTags(std::string_view(text), isRepeated);
  std::free(text.getBuffer());
  // The locals of one name in a function are numbered, which the demangler does not show.
  static const llvm::Regex kNumber("_[0-9]$|__[0-9]+_$");
  llvm::SmallVector<llvm::StringRef, 1> number;
  if (isLocal(symbol) && kNumber.match(symbol, &number) && !meaning.ends_with(number.front())) {
    parser.variants += number.front();
  }
  return parser.variants + ' ' + meaning;
}

void note(GccNames::Index& index, const std::string& meaning, const std::string& symbol) {
  std::string& known = index.try_emplace(meaning, symbol).first->second;
  known = known == symbol ? symbol : "";
}

}  // namespace

void GccNames::index() const {
  for (const auto& [symbol, provider] : symbols_) {
    if (!mayDiffer(symbol)) {
      continue;
    }
    const bool hasQualifiers = llvm::StringRef(symbol).contains("sr");
    for (const std::string& meaning :
         {meaningOf(symbol, false), hasQualifiers ? meaningOf(symbol, true) : ""}) {
      if (meaning.empty()) {
        continue;
      }
      note(byMeaning_, meaning, symbol);
      if (const std::string untagged = withoutTags(meaning, isOfTemplate); untagged != meaning) {
        note(byUntaggedMeaning_, untagged, symbol);
      }
    }
  }
}

std::string GccNames::nameInLibrary(const std::string& symbol) const {
  std::call_once(isIndexed_, [this] { index(); });
  const std::string meaning =
      replaced(meaningOf(symbol, false), " requires " + std::string(kConstraint), "");
  // Either compiler may have left a template's tags out, but two different tags are two functions.
  for (const auto& [index, key] :
       {std::pair(&byMeaning_, meaning), std::pair(&byMeaning_, withoutTags(meaning, isOfTemplate)),
        std::pair(&byUntaggedMeaning_, meaning)}) {
    if (const auto found = index->find(key); found != index->end()) {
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
