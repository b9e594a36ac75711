#include "extractor/templates/exported_templates.h"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <cstdlib>
#include <memory>

namespace cxxtract {
namespace {

/// `ns::Grid<float>::at`, without ABI tags; empty for what is no function.
std::string functionNameOf(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction()) return "";
  const std::unique_ptr<char, decltype(&std::free)> text(
      demangler.getFunctionName(nullptr, nullptr), &std::free);
  std::string name = text != nullptr ? text.get() : "";
  for (size_t tag = 0; (tag = name.find("[abi:")) != std::string::npos;) {
    name.erase(tag, name.find(']', tag) + 1 - tag);
  }
  return name;
}

/// The `<...>` that the text starts with.
llvm::StringRef leadingArguments(llvm::StringRef text) {
  int depth = 0;
  for (size_t i = 0; i < text.size() && text.front() == '<'; ++i) {
    if (text[i] == '<') ++depth;
    if (text[i] == '>' && --depth == 0) return text.take_front(i + 1);
  }
  return {};
}

}  // namespace

ExportedTemplates::ExportedTemplates(Speller& speller, std::vector<std::string> symbols)
    : speller_(speller), symbols_(std::move(symbols)) {
  std::erase_if(symbols_, [](const std::string& symbol) {
    return !symbol.starts_with("_Z") || symbol.find('I') == std::string::npos;
  });
}

std::set<std::string> ExportedTemplates::of(const clang::TemplateDecl& pattern) const {
  std::set<std::string> found;
  if (pattern.getIdentifier() == nullptr || symbols_.empty()) return found;
  const std::string mangled =
      fmt::format("{}{}", pattern.getName().size(), pattern.getName().str());
  // A symbol has the inline namespaces too.
  std::string scoped = pattern.getName().str();
  for (const auto* scope = pattern.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope)) {
      scoped.insert(0, named->getNameAsString() + "::");
    }
  }
  for (const std::string& symbol : symbols_) {
    if (symbol.find(mangled) == std::string::npos) continue;
    const std::string name = functionNameOf(symbol);
    if (!name.starts_with(scoped)) continue;
    const llvm::StringRef arguments = leadingArguments(llvm::StringRef(name).substr(scoped.size()));
    if (!arguments.empty()) found.insert(speller_.code.qualifiedName(pattern) + arguments.str());
  }
  return found;
}

}  // namespace cxxtract
