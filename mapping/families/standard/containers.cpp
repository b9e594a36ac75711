// Sequences, sets, maps and their adapters, as views that are java.util's collections.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/array_forms.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

using Change = at::Restructures::Kind;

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

JavaType collectionOf(const ContainerKind& kind, std::vector<JavaType> arguments) {
  if (kind.family == "MultimapCarrier") {
    arguments = {JavaType(javaUtil("Map.Entry"), arguments)};
  }
  return JavaType(javaUtil(std::string(kind.java)), arguments);
}

void restructures(CarrierCall& call, const at::Restructures& change) {
  call.operation.annotations.emplace_back(change);
}

void givesElement(CarrierCall& call) {
  call.operation.annotations.emplace_back(at::Special{at::Special::Kind::Element});
}

class ContainerCarrierBuilder {
 public:
  ContainerCarrierBuilder(PlanBuilder& builder, const Record& record, const ContainerKind& kind,
                          std::string_view layout, const std::vector<JavaType>& arguments)
      : types_(&builder.types),
        record_(&record),
        layout_(layout),
        adapter_(kind.layout.empty() ? fmt::format("cxxtract::adapter<{}>", record.type->spelling)
                                     : "cxxtract"),
        calls_(builder, record, collectionOf(kind, arguments), std::string(kind.family), arguments,
               "cxxtract/containers.h") {
    calls_.construct("create").isNeededToPassIn = true;
    calls_.query("size", types_->longType(), call("size")).isNeededToGetOut = true;
    calls_.query("stamp", types_->longType(), call("stamp")).isNeededToGetOut = true;
    const bool isIndexed = layout == "indexed" || layout == "double_ended";
    calls_.flag("isIndexed", isIndexed);
    if (isIndexed) return;
    calls_.query("seek", types_->longType(), call("seek", ", @all")).isNeededToGetOut = true;
    for (const char* name : {"position", "from", "to"}) calls_.with(name, types_->longType());
  }

  void addList(const Part& element) {
    addValues(element, '*' + at());
    addErase();
    restructures(calls_.change("append", types_->longType(), call("append", ", @all")),
                 {Change::Append});
    calls_.with("last", types_->longType());
    calls_.storing("element", element).isNeededToPassIn = true;
    restructures(
        calls_.change("splice", types_->voidType(), call("splice", ", @0, " + opened("@1"))),
        {Change::Insert});
    withPosition();
    calls_.consuming("elements");
    if (const std::optional<Scalar> numbers = numbersIn(*record_->type)) addBulk(*numbers);
  }

  void addHeap(const Part& element) {
    givesElement(addKey("get", element, '*' + at()));
    calls_.take("poll", element, adapter_ + "::poll(@self)");
    calls_.change("insert", types_->voidType(), "@self.push(@0)");
    calls_.storing("element", element).isNeededToPassIn = true;
  }

  void addSet(const Part& key) {
    givesElement(addKey("get", key, '*' + at()));
    if (!key.isCopyable) {
      calls_.take("take", key, fmt::format("std::move(cxxtract::open(*{}))", at()));
      withPosition();
    }
    addLookup(key);
    calls_.change("insert", types_->voidType(), "@self.insert(@0)");
    calls_.storing("element", key).isNeededToPassIn = true;
  }

  void addMap(const Part& key, const Part& value) {
    addKey("key", key, at() + "->first");
    addValues(value, at() + "->second");
    addLookup(key);
    calls_.change("insert", types_->voidType(), "@self.emplace(@all)");
    calls_.storing("key", key);
    calls_.storing("value", value).isNeededToPassIn = true;
  }

  /// Lets the binder end the references to elements that are about to move.
  void addStorage() {
    calls_.query("addressOf", types_->longType(), "cxxtract::out(@self.data() + @0)");
    withPosition();
    calls_.query("isFull", types_->boolType(), "(@self.size() == @self.capacity())");
  }

  CarrierDesign finish() {
    // A heap's order goes with its comparator.
    const std::string swap =
        record_->templateName == "std::priority_queue"
            ? "@self.swap(cxxtract::open(@0))"
            : fmt::format("cxxtract::replace({}, {})", opened("@self"), opened("@0"));
    restructures(calls_.change("swapIn", types_->voidType(), swap), {Change::Clear});
    calls_.consuming("elements");
    return calls_.finish(true);
  }

 private:
  [[nodiscard]] std::string opened(const std::string& container) const {
    return fmt::format("{}::open({})", adapter_, container);
  }

  [[nodiscard]] std::string call(const char* function, const std::string& more = "") const {
    return fmt::format("cxxtract::{}::{}({}{})", layout_, function, opened("@self"), more);
  }

  [[nodiscard]] std::string at() const { return call("at", ", @0"); }

  CarrierCall& withPosition() { return calls_.with("position", types_->longType()); }

  void addErase() {
    restructures(calls_.change("erase", types_->longType(), call("erase", ", @all")),
                 {.kind = Change::Erase, .from = 0, .count = 1});
    withPosition();
    calls_.with("count", types_->longType());
  }

  void addValues(const Part& value, const std::string& place) {
    givesElement(calls_.read("get", value, place));
    withPosition();
    if (value.isView) {
      calls_.take("take", value, fmt::format("std::move({})", place));
      withPosition();
    }
    calls_.take("exchange", value,
                fmt::format("cxxtract::exchange<{}>({}, @1)", value.value->spelling, place));
    withPosition();
    calls_.storing("value", value);
    calls_.flag("ownsPointees", value.ownsPointee && value.type->record->origin != Origin::Own);
  }

  /// A key is copied where it can be, so that it stays right after its entry has gone.
  CarrierCall& addKey(const std::string& name, Part key, const std::string& place) {
    if (key.isView && key.isCopyable) {
      calls_.copy(name, key, place);
    } else {
      if (key.isView) key.read = types_->constReferenceTo(key.value);
      calls_.read(name, key, place);
    }
    CarrierCall& call = withPosition();
    call.isNeededToGetOut = true;
    return call;
  }

  void addLookup(const Part& key) {
    calls_.query("find", types_->longType(), call("find", ", @0"));
    calls_.seeking("key", key);
    addErase();
  }

  void addBulk(const Scalar& scalar) {
    calls_.query("data", types_->longType(), "@self.data()");
    calls_.change("resize", types_->voidType(), "@self.resize(static_cast<size_t>(@0))");
    calls_.with("size", types_->longType());
    calls_.scalarConstant(scalar.as);
    calls_.classConstant("primitive", scalar.value);
  }

  DerivedTypes* types_;
  const Record* record_;
  std::string_view layout_;
  std::string adapter_;
  CarrierBuilder calls_;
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
  const bool isVector = kind.name == "std::vector" && !first->type->is(Type::Kind::Bool);
  if (isVector) calls.addStorage();
  CarrierDesign design = calls.finish();
  design.isVector = isVector;
  return design;
}

}  // namespace

std::optional<Crossing> containerFamily(PlanBuilder& builder, const Type& type,
                                        const TypeUse& use) {
  if (kindOfContainer(*type.target().record) == nullptr) return std::nullopt;
  if (auto array = numberVectorFamily(builder, type, use)) return array;
  return carry(builder, type, use, designContainer);
}

}  // namespace cxxtract
