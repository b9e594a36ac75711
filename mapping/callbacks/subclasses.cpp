#include "mapping/callbacks/subclasses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/bind/forwarding.h"
#include "mapping/bind/methods.h"
#include "mapping/callbacks/director.h"
#include "mapping/callbacks/exceptions.h"
#include "mapping/callbacks/inner_members.h"
#include "mapping/callbacks/protected_names.h"
#include "mapping/forms/member_names.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// Of the annotations of an upcall's method, only @As has elements.
bool areAlikeButForConst(const Annotations& one, const Annotations& other) {
  return std::ranges::equal(one, other, [](const Annotation& left, const Annotation& right) {
    if (left.value().index() != right.value().index()) return false;
    const auto* first = left.get<at::As>();
    const auto* second = right.get<at::As>();
    return first == nullptr || (first->shape.withMutableBase() == second->shape.withMutableBase() &&
                                first->type == second->type && first->carrier == second->carrier);
  });
}

bool takesSameSlots(const JavaMethod& one, const JavaMethod& other) {
  return areAlikeButForConst(one.annotations, other.annotations) &&
         std::ranges::equal(one.parameters, other.parameters, areAlikeButForConst,
                            &JavaParameter::annotations, &JavaParameter::annotations);
}

/// Writes the methods of one Subclass. What C++ would not call an override of is final.
class SubclassWriter {
 public:
  SubclassWriter(PlanBuilder& builder, InnerMembers& inner, const std::vector<VirtualSlot>& slots,
                 JavaClass& type)
      : builder_(&builder), inner_(&inner), slots_(&slots), type_(&type) {
    for (size_t number = 0; number < slots.size(); ++number) {
      for (const Function* function : slots[number].method.replaced) numbers_[function] = number;
    }
  }

  void addPublicMember(const Member& member) {
    const JavaMethod method = member.method.value_or(JavaMethod{});
    taken_.insert(member.signature());
    if (method.body) return;
    std::vector<size_t> numbers;
    const OverrideForm* main = nullptr;
    for (const Form& form : member.group->forms) {
      const OverrideForm* match = overrideFor(form);
      if (match == nullptr ||
          (main != nullptr && !takesSameSlots(main->upcall.method, match->upcall.method)))
        continue;
      const size_t number = numbers_.at(form.operation->function);
      if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
      if (main == nullptr) main = match;
    }
    if (main != nullptr) {
      addOverridable(member.name, Modifier::Public, *main, numbers);
      return;
    }
    addForwarder(method);
  }

  /// Imported bases have no members here, but Java wants their methods implemented too.
  void addImportedMethod(const ImportedMethod& imported) {
    if (!taken_.insert(imported.name + erasureOf(imported.parameters)).second) return;
    for (size_t number = 0; number < slots_->size(); ++number) {
      if (const OverrideForm* form = overrideFor(imported, (*slots_)[number])) {
        return addOverridable(imported.name, Modifier::Public, *form, {number});
      }
    }
    JavaMethod method{.result = imported.result, .name = imported.name};
    for (const JavaType& type : imported.parameters) {
      method.parameters.push_back(
          {.type = type, .name = fmt::format("arg{}", method.parameters.size() + 1)});
    }
    addForwarder(method);
  }

  /// A public member that is skipped keeps its name.
  void reserveNamesOf(const MemberScope& scope) {
    for (const auto& [signature, members] : scope.visible) {
      if (!members.front()->method) taken_.insert(signature);
    }
  }

  /// The virtual methods that no public member stands for, and the protected members.
  void addProtectedMethods(const MemberScopes& scopes, const MemberScope& scope) {
    std::vector<ProtectedMethod> methods;
    std::vector<std::pair<const OverrideForm*, size_t>> virtuals;
    for (size_t number = 0; number < slots_->size(); ++number) {
      const VirtualSlot& slot = (*slots_)[number];
      if (!slot.isOverridable() || covered_.contains(number)) continue;
      for (const OverrideForm& form : slot.java->forms) {
        methods.push_back({nameOf(form), &form.form});
        virtuals.emplace_back(&form, number);
      }
    }
    const std::vector<const Record*> homes = listProtectedMembers(*scope.record, methods);
    // Every one is named, so that another overload's skip does not rename it.
    ProtectedNames names(*builder_, scopes, scope, type_->name, taken_);
    names.assign(methods);
    for (size_t i = 0; i < methods.size(); ++i) {
      if (i < virtuals.size()) {
        addOverridable(methods[i].name, Modifier::Protected, *virtuals[i].first,
                       {virtuals[i].second});
      } else if (!addProtectedMember(*homes[i - virtuals.size()], methods[i])) {
        continue;
      }
      names.record(methods[i]);
    }
  }

 private:
  /// Gives the class of each.
  std::vector<const Record*> listProtectedMembers(const Record& record,
                                                  std::vector<ProtectedMethod>& methods) {
    using enum ProtectedMethod::Standing;
    std::vector<const Record*> homes;
    std::map<std::string, const Record*> firstHomes;  // by signature
    for (const Record* home : Hierarchy::ancestors(record)) {
      if (!builder_->inputs.bindsMembersOf(*home)) continue;
      for (const Group& group : inner_->protectedGroups(*home)) {
        const Form& form = group.form();
        const std::string wish = group.operation().name + (group.twinOf ? "Bytes" : "");
        const auto [first, isFirst] = firstHomes.emplace(wish + form.erasure(), home);
        const bool isOverload = first->second == home && form.style == FormStyle{} &&
                                !form.omitsDefaults() &&
                                group.operation().naming == Operation::Naming::Real;
        methods.push_back({wish, &form, isFirst ? First : isOverload ? Overload : Hidden});
        homes.push_back(home);
      }
    }
    return homes;
  }

  bool addProtectedMember(const Record& home, const ProtectedMethod& member) {
    const JavaMethod* method = member.name.empty() ? nullptr : inner_->bind(home, *member.form);
    if (method == nullptr) return false;
    JavaMethod& added =
        type_->methods.emplace_back(forwarder(*method, "native$()." + method->name));
    added.name = member.name;
    added.modifiers = {Modifier::Protected, Modifier::Final};
    return true;
  }

  static std::string nameOf(const OverrideForm& form) {
    return form.form.operation->name + (form.form.style.asBytes ? "Bytes" : "");
  }

  void addForwarder(const JavaMethod& method) {
    JavaMethod& plain = type_->methods.emplace_back(forwarder(method, "native$()." + method.name));
    plain.doc = {.deprecation = method.doc.deprecation, .isInternal = true};
    if (!isObjectMethod(method.name + erasureOf(method.parameterTypes()))) {
      plain.modifiers.insert(Modifier::Final);
    }
  }

  static const OverrideForm* overrideFor(const ImportedMethod& imported, const VirtualSlot& slot) {
    if (slot.method.overrider->access != Access::Public) return nullptr;
    for (const OverrideForm& candidate : slot.java->forms) {
      const JavaMethod& method = candidate.upcall.method;
      if (nameOf(candidate) == imported.name && method.result == imported.result &&
          method.parameterTypes() == imported.parameters) {
        return &candidate;
      }
    }
    return nullptr;
  }

  [[nodiscard]] const OverrideForm* overrideFor(const Form& form) const {
    const Operation& operation = *form.operation;
    const auto number = numbers_.find(operation.function);
    if (number == numbers_.end() || form.omitsDefaults() ||
        operation.naming == Operation::Naming::Fixed ||
        !(*slots_)[number->second].isOverridable()) {
      return nullptr;
    }
    for (const OverrideForm& candidate : (*slots_)[number->second].java->forms) {
      if (candidate.form.style.asBytes == form.style.asBytes && canOverride(candidate.form, form)) {
        return &candidate;
      }
    }
    return nullptr;
  }

  void addOverridable(const std::string& name, Modifier access, const OverrideForm& form,
                      const std::vector<size_t>& numbers) {
    at::Upcall annotation = form.upcall.annotation;
    annotation.virtuals = numbers;
    JavaMethod method = form.upcall.annotatedWith(annotation);
    const VirtualSlot& slot = (*slots_)[numbers[0]];
    method.name = name;
    method.modifiers = {access};
    method.doc = docOf(*slot.method.overrider);
    bool isAbstract = false;
    for (const size_t number : numbers) {
      isAbstract =
          (covered_.insert(number).second && (*slots_)[number].method.isPure) || isAbstract;
    }
    const JavaMethod* inherited =
        slot.method.isPure ? nullptr : inner_->bind(*slot.home, form.form);
    if (isAbstract) {
      method.modifiers.insert(Modifier::Abstract);
    } else if (inherited != nullptr) {
      method.body = forwarder(method, "native$()." + inherited->name).body;
    } else if (slot.method.isPure && access == Modifier::Public) {
      method.body = forwarder(method, "native$()." + name).body;
    } else {
      method.body = refusal("C++ has no implementation of " + name + " to call");
    }
    for (const std::string& piece : form.upcall.dependencies) {
      if (!builder_->stubs.failureOf(piece)) builder_->stubs.use(piece);
    }
    type_->methods.push_back(std::move(method));
  }

  PlanBuilder* builder_;
  InnerMembers* inner_;
  const std::vector<VirtualSlot>* slots_;
  JavaClass* type_;
  std::map<const Function*, size_t> numbers_;
  std::set<size_t> covered_;
  std::set<std::string> taken_;
};

bool canBeDerivedFrom(const PlanBuilder& builder, const Record& record) {
  // Of a neighbour's classes, only an interface that nothing implements is of no use otherwise.
  // One of the library's own, from a header that was not named, is meant to be implemented.
  const bool isImplemented =
      record.definingHeader.empty() && !builder.inputs.hierarchy.subclasses(record).empty();
  if (record.isNeighbour &&
      (record.origin == Origin::Standard || !record.isAbstract || isImplemented)) {
    return false;
  }
  return builder.inputs.bindsMembersOf(record) && record.access == Access::Public &&
         record.isPolymorphic && !record.isFinal && record.destructorAccess != Access::Private &&
         !constructorsFor(record).empty();
}

/// A method of a private base is no part of the class's API, and needs no entry.
void reportAmbiguous(PlanBuilder& builder, const Record& record, const Function& method) {
  if (!Hierarchy::isBaseOf(*method.parent, record)) return;
  ReportEntry& part =
      builder.report.partOf(record, ReportKind::Subclass,
                            fmt::format("{} [overriding {}]", record.signature, method.name));
  part.isImplicit = true;
  part.skip = {SkipReason::AmbiguousBase,
               "Several bases implement it, and an override would replace them all. Override it in "
               "a C++ class, and extend that."};
}

std::vector<VirtualSlot> slotsOf(PlanBuilder& builder, Overrides& overrides, const Record& record) {
  const std::vector<const Record*> ancestors = Hierarchy::ancestors(record);
  std::vector<VirtualSlot> slots;
  for (Virtual& method : virtualsOf(record)) {
    const Record* owner = method.overrider->parent;
    if (!method.isPure && !method.hasFallback) {
      reportAmbiguous(builder, record, *method.overrider);
      continue;
    }
    const bool isBound =
        builder.inputs.bindsMembersOf(*owner) && std::ranges::count(ancestors, owner) > 0;
    const Record* home = isBound ? owner : &record;
    const Overridable& java = overrides.of(*home, *method.overrider);
    slots.push_back({std::move(method), home, &java});
  }
  return slots;
}

void addConstructors(const DirectorClass& director, JavaClass& type) {
  for (const JavaMethod& native : director.constructors) {
    JavaMethod& constructor = type.methods.emplace_back(forwarder(native, ""));
    constructor.modifiers = {Modifier::Protected};
    constructor.result.reset();
    constructor.name = type.name.simple();
    constructor.body = JavaCode{"super(", JavaClassName{"java.lang.invoke", "MethodHandles"},
                                fmt::format(".lookup(), constructors$(Native$.class).create({}));",
                                            fmt::join(argumentNames(native), ", "))};
  }
  type.methods.push_back({.modifiers = {Modifier::Private},
                          .result = classInScope("Native$"),
                          .name = "native$",
                          .body = "return (Native$) peer$();"});
}

void addNativeInterface(PlanBuilder& builder, const InnerMembers& members, const Record& record,
                        const JavaClassName& name, const DirectorClass& director) {
  JavaClass& natives = addInternalClass(builder, name, "the C++ half of a subclass");
  natives.annotations = {director.annotation};
  natives.extends = {builder.javaOf(record), carrierClass("Director")};
  for (const Record* ancestor : Hierarchy::ancestors(record)) {
    const std::optional<JavaClassName> inner = members.interfaceOf(*ancestor);
    if (inner) natives.extends.emplace_back(*inner);
  }
  natives.methods = director.constructors;
  natives.methods.push_back(director.attach);
  for (JavaMethod& method : natives.methods) method.doc = {};
}

ReportEntry& subclassEntry(PlanBuilder& builder, const Record& record) {
  ReportEntry& entry =
      builder.report.partOf(record, ReportKind::Subclass, record.signature + " [subclass]");
  entry.isImplicit = true;
  entry.isTemplated = entry.isTemplated || !record.templateName.empty();
  return entry;
}

void addSubclass(PlanBuilder& builder, MemberScopes& scopes, InnerMembers& inner,
                 Overrides& overrides, const Record& record) {
  const JavaClassName name = builder.names.invent(builder.names.of(record), "Subclass");
  const JavaClassName natives = name.nested("Native$");
  const std::vector<VirtualSlot> slots = slotsOf(builder, overrides, record);
  if (std::ranges::any_of(slots, [](const VirtualSlot& slot) { return slot.java->isPending; }))
    return;

  const auto made = makeDirector(builder, record, slots, name, natives);
  ReportEntry& entry = subclassEntry(builder, record);
  if (const Skip* skip = std::get_if<Skip>(&made)) {
    entry.skip = *skip;
    return;
  }
  entry.java = {name.qualified()};
  entry.via = Via::Stub;

  JavaClass& type = builder.classes.add(name);
  type.doc.notes = {
      fmt::format("Extend this to derive from {} in Java. C++ calls the methods that "
                  "are overridden.",
                  record.qualifiedName)};
  type.modifiers = {Modifier::Public, Modifier::Abstract, Modifier::Static};
  type.kind = JavaClass::Kind::Class;
  type.annotations = {at::Virtuals{slots.size()}};
  type.extends = {runtimeClass("CppSubclass")};
  type.implements = {builder.javaOf(record)};
  addConstructors(std::get<DirectorClass>(made), type);
  SubclassWriter writer(builder, inner, slots, type);
  std::vector<const Member*> members = instanceMembers(scopes, record);
  // Of a pure method's forms the first is the abstract one, and it should not be the bytes twin.
  std::ranges::stable_partition(members,
                                [](const Member* member) { return !member->group->twinOf; });
  for (const Member* member : members) writer.addPublicMember(*member);
  for (const ImportedClass* base : builder.inputs.imports.inheritedBy(record)) {
    for (const ImportedMethod& method : base->methods) writer.addImportedMethod(method);
  }
  writer.reserveNamesOf(scopes.of(record));
  writer.addProtectedMethods(scopes, scopes.of(record));
  addNativeInterface(builder, inner, record, natives, std::get<DirectorClass>(made));
}

}  // namespace

void addSubclasses(PlanBuilder& builder, MemberScopes& scopes) {
  InnerMembers inner(builder);
  Overrides overrides(builder, inner);
  for (const Record& record : builder.inputs.api.records) {
    if (!canBeDerivedFrom(builder, record)) continue;
    if (isExceptionClass(builder, record)) {
      subclassEntry(builder, record).skip = {
          SkipReason::ExceptionClass,
          "Java has it as an exception class, which is not for deriving from. "
          "A callback can throw any Java exception."};
    } else {
      addSubclass(builder, scopes, inner, overrides, record);
    }
  }
}

}  // namespace cxxtract
