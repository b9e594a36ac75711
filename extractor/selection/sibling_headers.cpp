#include "extractor/selection/sibling_headers.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <set>

#include "extractor/declarations/predicates.h"
#include "extractor/spelling/comments.h"
#include "model/java_forms.h"
#include "model/text.h"

namespace cxxtract {
namespace {

using Records = llvm::SetVector<const Record*>;

bool isBound(const Declaration& declaration) {
  return declaration.origin == Origin::Own && declaration.access != Access::Private &&
         !declaration.isNeighbour && !declaration.skip;
}

void addClassesOf(const Function& function, Records& records) {
  records.insert_range(classesIn(*function.result));
  for (const Parameter& each : function.parameters) records.insert_range(classesIn(*each.type));
}

/// What C functions pass around without a definition is opaque by design.
std::set<std::string> handlesOf(const Api& api) {
  Records passed;
  for (const Function& function : api.functions) {
    if (function.hasCLinkage && isBound(function)) addClassesOf(function, passed);
  }
  std::set<std::string> handles;
  for (const Record* record : passed) {
    if (!record->isComplete) handles.insert(record->qualifiedName);
  }
  return handles;
}

/// Going by its path from the header that declares the class: `detail/a.h`, `a_impl.h`, `a_p.h`.
bool hasPrivateHeader(const Record& record) {
  static const std::regex kPrivate(
      "(^|[^A-Za-z])(details?|p?impl|internals?|priv|private)([^a-z]|$)|"
      "(Details?|Impl|Pimpl|Internals?|Priv|Private)([^a-z]|$)|_p\\.");
  const std::filesystem::path folder = std::filesystem::path(record.position.file).parent_path();
  return std::regex_search(
      std::filesystem::path(record.definingHeader).lexically_relative(folder).string(), kPrivate);
}

/// The classes that the API takes, gives or holds, and that a public sibling header defines.
Records wantedBy(const Api& api) {
  Records wanted;
  for (const Function& function : api.functions) {
    if (isBound(function)) addClassesOf(function, wanted);
  }
  for (const Field& field : api.fields) {
    if (isBound(field) && field.access == Access::Public) {
      wanted.insert_range(classesIn(*field.type));
    }
  }
  for (const Variable& variable : api.variables) {
    if (isBound(variable)) wanted.insert_range(classesIn(*variable.type));
  }
  const std::set<std::string> handles = handlesOf(api);
  wanted.remove_if([&](const Record* record) {
    return record->definingHeader.empty() || !record->headerFault.empty() ||
           handles.contains(record->qualifiedName) || isInternal(record->namespaces) ||
           hasPrivateHeader(*record);
  });
  return wanted;
}

/// Each bound declaration as text that differs if its meaning does, and its name.
std::map<std::string, std::string> meaningsIn(const Api& api) {
  std::map<std::string, std::string> meanings;
  const auto add = [&](const Declaration& declaration, const std::string& meaning) {
    meanings.emplace(declaration.qualifiedName + ' ' + meaning, declaration.qualifiedName);
  };
  for (const Function& function : api.functions) {
    // The search for template arguments is rationed, so another header changes what it finds.
    const bool isGuess =
        function.isInferred || (function.parent != nullptr && function.parent->isInferred);
    if (!isBound(function) || isGuess) continue;
    std::string meaning =
        fmt::format("{} {} {}", function.symbol, function.isConst, function.result->display);
    for (const Parameter& parameter : function.parameters) {
      meaning += fmt::format(", {} = {}", parameter.type->display, parameter.defaultArgument);
    }
    add(function, meaning);
  }
  for (const Variable& variable : api.variables) {
    if (!isBound(variable)) continue;
    const auto print = [](const auto& value) { return fmt::to_string(value); };
    add(variable,
        variable.type->display + (variable.constant ? std::visit(print, *variable.constant) : ""));
  }
  for (const Record& record : api.records) {
    // One that a sibling defines is no longer the named headers' own.
    const bool isLibrarys = isBound(record) || !record.definingHeader.empty();
    if (isLibrarys && !record.skip && record.templateName.empty()) {
      add(record, hasJavaForm(record) ? "value" : "interface");
    }
  }
  for (const std::string& handle : handlesOf(api)) meanings.emplace(handle + " opaque", handle);
  return meanings;
}

class SiblingSearch {
 public:
  SiblingSearch(Api named, Reextraction extractAgain)
      : named_(std::move(named)), extractAgain_(extractAgain) {}

  Api run() && {
    std::vector<std::string> headers;
    for (const Record* record : wantedBy(named_)) {
      if (!wanted_.contains(record->definingHeader)) headers.push_back(record->definingHeader);
      wanted_[record->definingHeader].insert(record->qualifiedName);
    }
    if (headers.empty()) return std::move(named_);
    meanings_ = meaningsIn(named_);
    add(headers);
    Api api = std::move(best_ ? *best_ : named_);
    for (Record& record : api.records) {
      const auto fault = faults_.find(record.definingHeader);
      if (fault != faults_.end() && !record.isComplete) record.headerFault = fault->second;
    }
    // Mending a header that was refused is a reason to bind again.
    filesRead_.insert(api.filesRead.begin(), api.filesRead.end());
    api.filesRead.assign(filesRead_.begin(), filesRead_.end());
    return api;
  }

 private:
  /// Nearly always all of them work. If not, halving finds those at fault.
  void add(llvm::ArrayRef<std::string> headers) {
    const std::string fault = tryToAdd(headers);
    if (fault.empty()) return;
    if (headers.size() == 1) {
      faults_[headers.front()] = fault;
      return;
    }
    add(headers.take_front(headers.size() / 2));
    add(headers.drop_front(headers.size() / 2));
  }

  /// Gives what is wrong, or nothing.
  std::string tryToAdd(llvm::ArrayRef<std::string> headers) {
    Compilation settings = named_.compilation;
    settings.epilogue.clear();
    if (best_) settings.siblings = best_->compilation.siblings;
    llvm::append_range(settings.siblings, headers);
    append(settings.headers, settings.siblings);
    try {
      std::string source;
      for (const std::string& header : settings.headers) source += includeLine(header);
      TranslationUnit unit(settings, source);
      for (std::string& file : unit.filesRead()) filesRead_.insert(std::move(file));
      if (const auto& error = unit.error()) {
        return validUtf8(fmt::format("it does not compile after them ({}:{}: {}).",
                                     error->position.file, error->position.line, error->message));
      }
      if (unit.sema().AlignPackStack.hasValue()) return "it leaves a #pragma pack in force.";
      Api api = extractAgain_(unit, named_);
      std::string fault = faultOf(api, headers);
      if (fault.empty()) best_ = std::move(api);
      return fault;
    } catch (const UserError& error) {
      return error.what();
    }
  }

  [[nodiscard]] std::string faultOf(const Api& api, llvm::ArrayRef<std::string> headers) const {
    const std::map<std::string, std::string> meanings = meaningsIn(api);
    for (const auto& [meaning, name] : meanings_) {
      if (!meanings.contains(meaning)) return fmt::format("it changes the meaning of {}.", name);
    }
    for (const std::string& header : headers) {
      if (std::ranges::none_of(api.records, [&](const Record& record) {
            return record.isComplete && wanted_.at(header).contains(record.qualifiedName);
          })) {
        return "what it defines is another class of that name, or is switched off by a macro.";
      }
    }
    return "";
  }

  Api named_;
  Reextraction extractAgain_;
  std::map<std::string, std::set<std::string>> wanted_;  // the classes' names, by header
  std::map<std::string, std::string> meanings_;
  std::optional<Api> best_;
  std::map<std::string, std::string> faults_;  // by header
  std::set<std::string> filesRead_;
};

}  // namespace

Api withSiblingHeaders(Api named, Reextraction extractAgain) {
  return SiblingSearch(std::move(named), extractAgain).run();
}

}  // namespace cxxtract
