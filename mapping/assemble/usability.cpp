#include "mapping/assemble/usability.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "contracts/words/words.h"
#include "mapping/callbacks/exceptions.h"
#include "mapping/forms/operation_report.h"
#include "mapping/forms/plan_builder.h"
#include "model/java_forms.h"

namespace cxxtract {
namespace {

using Records = std::vector<const Record*>;

/// The objects that go in and out of one bound form.
struct Use {
  const Operation* operation = nullptr;
  Records needs;  // the receiver too
  Records gives;  // through parameters
  Records results;
};

Records classesOf(const Type& type, const Crossing& crossing) {
  const Record* record = type.target().record;
  if (crossing.sort == Sort::Object && record != nullptr) return {record};
  if (crossing.sort == Sort::Value || crossing.sort == Sort::Text) return {};
  // A class of the library that crosses as something else, such as a function wrapper.
  if (record != nullptr && !hasJavaForm(*record) && crossing.sort != Sort::Buffer) {
    Records held;
    for (const TemplateArgument& argument : record->templateArguments) {
      if (argument.type != nullptr && !argument.isDefault) append(held, classesIn(*argument.type));
    }
    return held;
  }
  return classesIn(type);
}

bool isFilledByCall(const Type& type, Sort sort) {
  if (sort == Sort::Callback) return true;
  const bool isWritable =
      type.isIndirect() && !type.inner->isConst && !type.is(Type::Kind::RvalueReference);
  return isWritable && sort != Sort::Object &&
         !(sort == Sort::Buffer && type.inner->is(Type::Kind::Record));
}

Use useOf(const Form& form) {
  const Operation& operation = *form.operation;
  Use use{.operation = &operation, .results = classesOf(*operation.result, form.result)};
  if (operation.receiver != nullptr && operation.receiver->target().record != nullptr) {
    use.needs.push_back(operation.receiver->target().record);
  }
  for (const Argument& argument : form.arguments) {
    if (const Parameter* parameter = form.parameterOf(argument)) {
      append(isFilledByCall(*parameter->type, argument.crossing.sort) ? use.gives : use.needs,
             classesOf(*parameter->type, argument.crossing));
    }
  }
  return use;
}

/// A result that Java has no need of: the argument that it passed, or an end of an Iterable.
bool isBesideThePoint(const Operation& operation, const Record& result) {
  const auto isResult = [&](const Parameter& parameter) {
    return parameter.type->isIndirect() && parameter.type->target().record == &result;
  };
  const Record* owner =
      operation.receiver != nullptr ? operation.receiver->target().record : nullptr;
  const bool isRange =
      owner != nullptr && (owner->rangeElement != nullptr || owner->constRangeElement != nullptr);
  return (operation.result->isIndirect() && std::ranges::any_of(operation.parameters, isResult)) ||
         (isRange && hasWord(operation.name, {"begin", "cbegin", "cend", "end"}));
}

class Usability {
 public:
  Usability(PlanBuilder& builder, MemberScopes& scopes) : builder_(&builder) {
    for (const MemberScope& scope : scopes.all()) {
      for (const Member& member : scope.members) {
        if (!member.method || member.group->twinOf) continue;
        withMembers_.insert(scope.record);
        for (const Form& form : member.group->forms) uses_.push_back(useOf(form));
      }
    }
    for (const Use& use : uses_) taken_.insert(use.needs.begin(), use.needs.end());
  }

  void judge() {
    obtainWithoutCalls();
    std::vector<const Use*> waiting;
    for (const Use& use : uses_) waiting.push_back(&use);
    while (std::erase_if(waiting, [&](const Use* use) { return tryToCall(*use); }) > 0) {
    }
    std::unordered_set<const ReportEntry*> usable;
    for (const Use& use : uses_) {
      const Operation& operation = *use.operation;
      if (!operation.reportKind || operation.isPartOfDeclaration) continue;
      if (!operation.declaration->isNeighbour) listClosedClasses(use);
      ReportEntry& entry = *entryOf(*builder_, operation);
      if (usable.contains(&entry)) continue;
      entry.whyUnusable = obstacleTo(use);
      if (entry.whyUnusable.empty()) usable.insert(&entry);
    }
  }

 private:
  /// What Java derives from, catches, is handed in an override, or has from another binding.
  void obtainWithoutCalls() {
    std::unordered_set<std::string> derivable;
    for (const ReportEntry& entry : builder_->report.entries()) {
      if (entry.kind == ReportKind::Subclass && !entry.java.empty()) derivable.insert(entry.name);
    }
    for (const Record& record : builder_->inputs.api.records) {
      if (builder_->inputs.imports.find(record) != nullptr || isExceptionClass(*builder_, record)) {
        obtain(record);
      }
      if (!derivable.contains(record.qualifiedName)) continue;
      obtain(record);
      for (const Record* ancestor : Hierarchy::ancestors(record)) {
        for (const Function* method : ancestor->functions) {
          if (!method->isVirtual) continue;
          for (const Parameter& parameter : method->parameters) {
            Records handed = classesIn(*parameter.type);
            // Java's own calls need the header that was not named.
            std::erase_if(handed, [](const Record* each) {
              return !each->definingHeader.empty() && !each->isNeighbour;
            });
            receive(handed);
          }
        }
      }
    }
  }

  void obtain(const Record& record) {
    if (!obtained_.insert(&record).second) return;
    for (const Base& base : Hierarchy::supers(record)) obtain(*base.record);
    for (const Type* element : {record.rangeElement, record.constRangeElement}) {
      if (element != nullptr) receive(classesIn(*element));
    }
  }

  /// What comes from C++ may be of any derived class.
  void receive(const Records& records) {
    for (const Record* record : records) {
      if (!received_.insert(record).second) continue;
      obtain(*record);
      receive(builder_->inputs.hierarchy.subclasses(*record));
    }
  }

  bool tryToCall(const Use& use) {
    if (lackingArgumentOf(use) != nullptr) return false;
    const Operation::Kind kind = use.operation->kind;
    if (kind == Operation::Kind::Construct || kind == Operation::Kind::Allocate) {
      for (const Record* made : use.results) obtain(*made);
    } else {
      receive(use.results);
    }
    receive(use.gives);
    return true;
  }

  [[nodiscard]] bool isHandleByDesign(const Record& record, const Operation& operation) const {
    const bool isC = builder_->inputs.isC() ||
                     (operation.function != nullptr && operation.function->hasCLinkage);
    return record.isPlatformHandle || (isC && !record.isComplete);
  }

  [[nodiscard]] bool isClosed(const Record& record, const Operation& operation) const {
    const Inputs& inputs = builder_->inputs;
    // C++ code could do no more than pass it on.
    const bool isNeverDefined = record.origin == Origin::Own && !record.isComplete &&
                                record.templateName.empty() && record.definingHeader.empty();
    return !isNeverDefined && !isHandleByDesign(record, operation) &&
           inputs.imports.find(record) == nullptr &&
           !(record.isComplete && inputs.bindsMembersOf(record)) && !withMembers_.contains(&record);
  }

  [[nodiscard]] const Record* lackingArgumentOf(const Use& use) const {
    const auto lacking = std::ranges::find_if(use.needs, [&](const Record* record) {
      return !obtained_.contains(record) && !isHandleByDesign(*record, *use.operation);
    });
    return lacking == use.needs.end() ? nullptr : *lacking;
  }

  /// Empty if there is none.
  [[nodiscard]] std::string obstacleTo(const Use& use) const {
    const Operation& operation = *use.operation;
    if (const Record* lacking = lackingArgumentOf(use)) {
      return fmt::format("Java cannot obtain a {}. {}", lacking->qualifiedName,
                         isClosed(*lacking, operation)
                             ? howToOpen(*lacking)
                             : "Nothing that is usable makes or returns one. Name a header that "
                               "declares such a function, or write an inline one.");
    }
    for (const Record* result : use.results) {
      if (isClosed(*result, operation) && !taken_.contains(result) &&
          !isBesideThePoint(operation, *result)) {
        return fmt::format("Java can do nothing with a {}. {}", result->qualifiedName,
                           howToOpen(*result));
      }
    }
    return "";
  }

  void listClosedClasses(const Use& use) {
    for (const Records* records : {&use.needs, &use.gives, &use.results}) {
      for (const Record* record : *records) {
        if (!isClosed(*record, *use.operation) || isBesideThePoint(*use.operation, *record) ||
            !builder_->names.has(*record)) {
          continue;
        }
        ReportEntry& entry = builder_->report.entryOf(*record, kindOf(*record));
        if (entry.skip) continue;
        Reporter::bind(entry, builder_->names.of(*record).qualified());
        entry.isNeighbour = record->origin != Origin::Own;
        entry.whyUnusable = "It has no members in Java. " + howToOpen(*record);
      }
    }
  }

  PlanBuilder* builder_;
  std::vector<Use> uses_;
  std::unordered_set<const Record*> withMembers_;
  std::unordered_set<const Record*> taken_;
  std::unordered_set<const Record*> obtained_;
  std::unordered_set<const Record*> received_;
};

}  // namespace

void judgeUsability(PlanBuilder& builder, MemberScopes& scopes) {
  Usability(builder, scopes).judge();
}

}  // namespace cxxtract
