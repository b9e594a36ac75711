#include "mapping/bind/result_clashes.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/forms/member_names.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

struct Declared {
  const Record* owner;
  const Form* form;
  bool isStandIn;
};

template <class Range, class FormOf>
auto bestOf(const Range& rivals, FormOf formOf) {
  return std::ranges::find_if(rivals, [&](const auto& best) {
    return std::ranges::all_of(
        rivals, [&](const auto& other) { return canOverride(formOf(best), formOf(other)); });
  });
}

/// The declarations of one signature that Java finds in each class.
class Lookup {
 public:
  Lookup(MemberScopes& scopes, std::string signature)
      : scopes_(&scopes), signature_(std::move(signature)) {}

  const std::vector<Declared>& in(const Record& record) {
    if (!found_.contains(&record)) found_.emplace(&record, find(record));
    return found_.at(&record);
  }

 private:
  std::vector<Declared> find(const Record& record) {
    const MemberScope& scope = scopes_->of(record);
    const auto visible = scope.visible.find(signature_);
    if (visible == scope.visible.end()) return {};
    const auto& named = visible->second;
    if (named.front()->scope == &scope && named.front()->method) {
      return {{&record, &named.front()->group->form(), false}};
    }
    std::vector<Declared> all = inheritedBy(record);
    const auto boundForm = [](const Declared& one) -> const Form& { return *one.form; };
    if (all.size() < 2 ||
        (bestOf(all, boundForm) != all.end() && std::ranges::none_of(all, &Declared::isStandIn))) {
      return all;
    }
    const auto best =
        bestOf(named, [](const Member* member) -> const Form& { return member->group->form(); });
    if (best == named.end()) return all;
    return {{&record, &(*best)->group->form(), true}};
  }

  std::vector<Declared> inheritedBy(const Record& record) {
    std::vector<Declared> all;
    for (const Base& base : Hierarchy::supers(record)) {
      for (const Declared& added : in(*base.record)) {
        const auto hidesIt = [&](auto& one) {
          return Hierarchy::isBaseOf(*added.owner, *one.owner);
        };
        if (std::ranges::any_of(all, hidesIt)) continue;
        std::erase_if(all,
                      [&](auto& one) { return Hierarchy::isBaseOf(*one.owner, *added.owner); });
        all.push_back(added);
      }
    }
    return all;
  }

  MemberScopes* scopes_;
  std::string signature_;
  std::map<const Record*, std::vector<Declared>> found_;
};

JavaMethod standIn(const std::string& name, const Form& form) {
  const std::string message =
      form.operation->declaration->signature + " is not bound. report.json gives the reason.";
  JavaMethod method{.modifiers = {Modifier::Default},
                    .result = form.result.java,
                    .name = name,
                    .body = refusal(message)};
  method.doc.notes = {"Always throws: " + message};
  for (const JavaType& type : form.javaParameters()) {
    method.parameters.push_back(
        {.type = type, .name = fmt::format("arg{}", method.parameters.size() + 1)});
  }
  return method;
}

}  // namespace

std::vector<JavaMethod> standInsFor(MemberScopes& scopes, const MemberScope& scope) {
  std::vector<JavaMethod> methods;
  if (Hierarchy::supers(*scope.record).size() < 2) return methods;
  for (const auto& [signature, members] : scope.visible) {
    Lookup lookup(scopes, signature);
    for (const Declared& declared : lookup.in(*scope.record)) {
      if (declared.isStandIn && declared.owner == scope.record) {
        methods.push_back(standIn(members.front()->name, *declared.form));
      }
    }
  }
  return methods;
}

bool hasStandIn(MemberScopes& scopes, const Record& record, const std::string& signature) {
  Lookup lookup(scopes, signature);
  return std::ranges::any_of(lookup.in(record), &Declared::isStandIn);
}

}  // namespace cxxtract
