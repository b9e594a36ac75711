// Sequences, sets, maps and their adapters, as views that are java.util's collections.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

struct ContainerKind {
  std::string_view name;
  std::string_view family;
  std::string_view java;
  std::string_view layout;  // the struct of containers.h that works on it; none for an adapter
};

constexpr std::array kKinds{
    ContainerKind{"std::vector", "ListCarrier", "List", "indexed"},
    ContainerKind{"std::deque", "ListCarrier", "List", "double_ended"},
    ContainerKind{"std::list", "ListCarrier", "List", "linked"},
    ContainerKind{"std::forward_list", "ListCarrier", "List", "singly_linked"},
    ContainerKind{"std::stack", "ListCarrier", "List", ""},
    ContainerKind{"std::queue", "ListCarrier", "List", ""},
    ContainerKind{"std::priority_queue", "HeapCarrier", "Queue", ""},
    ContainerKind{"std::set", "SetCarrier", "Set", "linked"},
    ContainerKind{"std::unordered_set", "SetCarrier", "Set", "nodes"},
    ContainerKind{"std::multiset", "MultisetCarrier", "Collection", "linked"},
    ContainerKind{"std::unordered_multiset", "MultisetCarrier", "Collection", "nodes"},
    ContainerKind{"std::map", "MapCarrier", "Map", "linked"},
    ContainerKind{"std::unordered_map", "MapCarrier", "Map", "nodes"},
    ContainerKind{"std::multimap", "MultimapCarrier", "Collection", "linked"},
    ContainerKind{"std::unordered_multimap", "MultimapCarrier", "Collection", "nodes"},
};

const ContainerKind* kindOfContainer(const Record& record) {
  const auto* found = std::ranges::find(kKinds, record.templateName, &ContainerKind::name);
  return found == kKinds.end() ? nullptr : found;
}

JavaCode collectionOf(const ContainerKind& kind, std::vector<JavaCode> arguments) {
  if (kind.family == "MultimapCarrier") {
    arguments = {generic(javaClass("java.util", "Map.Entry"), arguments)};
  }
  return generic(javaClass("java.util", kind.java), arguments);
}

class ContainerCarrierBuilder {
 public:
  ContainerCarrierBuilder(PlanBuilder& builder, const Record& record, const ContainerKind& kind,
                          std::string_view layout, const std::vector<JavaCode>& arguments)
      : types_(&builder.types),
        record_(&record),
        layout_(layout),
        adapter_(kind.layout.empty() ? fmt::format("cxxtract::adapter<{}>", record.type->spelling)
                                     : "cxxtract"),
        designer_(builder, record, collectionOf(kind, arguments), std::string(kind.family),
                  arguments, "cxxtract/containers.h") {
    designer_.construct("create").isNeededToPassIn = true;
    designer_.query("size", types_->longType(), call("size")).isNeededToGetOut = true;
    designer_.query("stamp", types_->longType(), call("stamp")).isNeededToGetOut = true;
    const bool isIndexed = layout == "indexed" || layout == "double_ended";
    designer_.flag("isIndexed", isIndexed);
    if (isIndexed) return;
    designer_.query("seek", types_->longType(), call("seek", ", @all")).isNeededToGetOut = true;
    for (const char* name : {"position", "from", "to"}) designer_.with(name, types_->longType());
  }

  void addList(const Part& element) {
    addValues(element, '*' + at());
    addErase();
    designer_.change("append", types_->longType(), call("append", ", @all"));
    designer_.with("last", types_->longType());
    designer_.storing("element", element).isNeededToPassIn = true;
    designer_.change("splice", types_->voidType(), call("splice", ", @0, " + opened("@1")));
    withPosition();
    designer_.consuming("elements");
    const std::optional<Scalar> scalar = scalarOf(*element.type);
    if (scalar && record_->templateName == "std::vector" && scalar->as != "bool") addBulk(*scalar);
  }

  void addHeap(const Part& element) {
    addKey("get", element, '*' + at());
    designer_.take("poll", element, adapter_ + "::poll(@self)");
    designer_.change("insert", types_->voidType(), "@self.push(@0)");
    designer_.storing("element", element).isNeededToPassIn = true;
  }

  void addSet(const Part& key) {
    addKey("get", key, '*' + at());
    if (!key.isCopyable) {
      designer_.take("take", key, fmt::format("std::move(cxxtract::open(*{}))", at()));
      withPosition();
    }
    addLookup(key);
    designer_.change("insert", types_->voidType(), "@self.insert(@0)");
    designer_.storing("element", key).isNeededToPassIn = true;
  }

  void addMap(const Part& key, const Part& value) {
    addKey("key", key, at() + "->first");
    addValues(value, at() + "->second");
    addLookup(key);
    designer_.change("insert", types_->voidType(), "@self.emplace(@all)");
    designer_.storing("key", key);
    designer_.storing("value", value).isNeededToPassIn = true;
  }

  CarrierDesign finish() {
    designer_.change("swapIn", types_->voidType(), "@self.swap(cxxtract::open(@0))");
    designer_.consuming("elements");
    return designer_.finish(true);
  }

 private:
  [[nodiscard]] std::string opened(const std::string& container) const {
    return fmt::format("{}::open({})", adapter_, container);
  }

  [[nodiscard]] std::string call(const char* function, const std::string& more = "") const {
    return fmt::format("cxxtract::{}::{}({}{})", layout_, function, opened("@self"), more);
  }

  [[nodiscard]] std::string at() const { return call("at", ", @0"); }

  CarrierCall& withPosition() { return designer_.with("position", types_->longType()); }

  void addErase() {
    designer_.change("erase", types_->longType(), call("erase", ", @all"));
    withPosition();
    designer_.with("count", types_->longType());
  }

  void addValues(const Part& value, const std::string& place) {
    designer_.read("get", value, place);
    withPosition();
    if (value.isView) {
      designer_.take("take", value, fmt::format("std::move({})", place));
      withPosition();
    }
    designer_.take("exchange", value,
                   fmt::format("cxxtract::exchange<{}>({}, @1)", value.value->spelling, place));
    withPosition();
    designer_.storing("value", value);
    designer_.flag("ownsPointees", value.ownsPointee && value.type->record->origin != Origin::Own);
  }

  /// A key is copied where it can be, so that it stays right after its entry has gone.
  void addKey(const std::string& name, Part key, const std::string& place) {
    if (key.isView && key.isCopyable) {
      designer_.copy(name, key, place);
    } else {
      if (key.isView) key.read = types_->constReferenceTo(key.value);
      designer_.read(name, key, place);
    }
    withPosition().isNeededToGetOut = true;
  }

  void addLookup(const Part& key) {
    designer_.query("find", types_->longType(), call("find", ", @0"));
    designer_.seeking("key", key);
    addErase();
  }

  void addBulk(const Scalar& scalar) {
    designer_.query("data", types_->longType(), "@self.data()");
    designer_.change("resize", types_->voidType(), "@self.resize(static_cast<size_t>(@0))");
    designer_.with("size", types_->longType());
    designer_.method(javaLang("String"), "scalar", {},
                     fmt::format("return {};", javaString(scalar.as)));
    designer_.method(generic(javaLang("Class"), {"?"}), "primitive", {},
                     fmt::format("return {}.class;", scalar.value));
  }

  DerivedTypes* types_;
  const Record* record_;
  std::string_view layout_;
  std::string adapter_;
  CarrierBuilder designer_;
};

std::optional<CarrierDesign> designContainer(PlanBuilder& builder, const Record& record,
                                             const TypeUse& inside) {
  const ContainerKind& kind = *kindOfContainer(record);
  const auto& arguments = record.templateArguments;
  const ContainerKind* stored =
      kind.layout.empty() ? kindOfContainer(*arguments[1].type->record) : &kind;
  const bool isMap = kind.name.ends_with("map");
  const std::optional<Part> first = partOf(builder, arguments[0].type, inside);
  const std::optional<Part> second = isMap ? partOf(builder, arguments[1].type, inside) : first;
  if (stored == nullptr || !first || !second) return std::nullopt;

  ContainerCarrierBuilder calls(
      builder, record, kind, stored->layout,
      isMap ? std::vector{first->java, second->java} : std::vector{first->java});
  if (isMap) {
    calls.addMap(*first, *second);
  } else if (kind.java == "List") {
    calls.addList(*first);
  } else if (kind.java == "Queue") {
    calls.addHeap(*first);
  } else {
    calls.addSet(*first);
  }
  return calls.finish();
}

struct Vectors {
  explicit Vectors(const PlanBuilder& builder) {
    for (const Record& record : builder.api.records) {
      if (record.templateName == "std::vector" && record.isComplete &&
          record.templateArguments[1].isDefault) {
        byElement.emplace(record.templateArguments[0].type->spelling, &record);
      }
    }
  }

  std::map<std::string, const Record*> byElement;
};

}  // namespace

std::optional<Crossing> containerFamily(PlanBuilder& builder, const Type& type,
                                        const TypeUse& use) {
  if (kindOfContainer(*type.target().record) == nullptr) return std::nullopt;
  return carry(builder, type, use, designContainer);
}

const Record& vectorOf(PlanBuilder& builder, const Type& element) {
  const Record*& known = builder.memo<Vectors>().byElement[element.spelling];
  if (known == nullptr) {
    Record& vector = builder.types.addRecord(fmt::format("std::vector<{}>", element.spelling));
    vector.name = "vector";
    vector.origin = Origin::Standard;
    vector.templateName = "std::vector";
    vector.templateArguments = {{.type = &element}};
    vector.claimsCopyable = true;
    known = &vector;
  }
  return *known;
}

}  // namespace cxxtract
