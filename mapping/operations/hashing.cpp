#include "mapping/operations/hashing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace cxxtract {
namespace {

// A class may hold a container of itself, and a few levels tell enough objects apart.
constexpr int kDeepest = 4;

// Those that are equal if their elements are.
constexpr auto kOrdered = std::to_array<std::string_view>(
    {"std::array", "std::deque", "std::forward_list", "std::list", "std::map", "std::multimap",
     "std::multiset", "std::set", "std::vector"});

class Hasher {
 public:
  Hasher(const PlanBuilder& builder, int depth) : builder_(&builder), depth_(depth) {}

  [[nodiscard]] std::string ofObject(const Record& record, const std::string& object) const {
    std::vector<std::string> parts;
    for (const Field* field : record.fields) {
      if (field->isCompared && field->access == Access::Public) {
        const Type& type = field->type->isReference() ? *field->type->inner : *field->type;
        parts.push_back(inner().of(type, fmt::format("{}.{}", object, field->name)));
      }
    }
    return parts.empty() ? fmt::format("cxxtract::hash_code({}, 0)", object)
                         : fmt::format("cxxtract::hash_code({}, 0, {})", object, all(parts));
  }

 private:
  [[nodiscard]] Hasher inner() const { return {*builder_, depth_ + 1}; }

  static std::string all(const std::vector<std::string>& parts) {
    return fmt::format("cxxtract::hash_all({})", fmt::join(parts, ", "));
  }

  [[nodiscard]] bool hasOwnEquality(const Enum& enumeration) const {
    return std::ranges::any_of(builder_->inputs.api.functions, [&](const Function& function) {
      return function.operatorSymbol == "==" && function.parameters.size() == 2 &&
             function.parameters[0].type->target().enumeration == &enumeration;
    });
  }

  [[nodiscard]] std::string of(const Type& type, const std::string& value) const {
    if (type.is(Type::Kind::Enum) && hasOwnEquality(*type.enumeration)) return "0";
    if (type.is(Type::Kind::Floating)) return fmt::format("cxxtract::hash_floating({})", value);
    if (type.isNumber() || type.is(Type::Kind::Enum) || type.is(Type::Kind::Pointer)) {
      return fmt::format("cxxtract::out({})", value);
    }
    if (depth_ >= kDeepest) return "0";
    if (type.is(Type::Kind::Array) && type.length > 0) return ofEach(*type.inner, value, true);
    if (!type.is(Type::Kind::Record)) return "0";
    return type.record->origin == Origin::Standard ? ofStandard(*type.record, value)
                                                   : ofObject(*type.record, value);
  }

  [[nodiscard]] std::string ofStandard(const Record& record, const std::string& value) const {
    const std::string& name = record.templateName;
    const auto argument = [&](size_t index) -> const Type& {
      return *record.templateArguments[index].type;
    };
    if (name == "std::optional") {
      return fmt::format("({} ? {} : 0)", value,
                         all({inner().of(argument(0), "(*" + value + ')')}));
    }
    if (name == "std::pair" || name == "std::tuple") {
      std::vector<std::string> parts;
      for (size_t i = 0; i < record.templateArguments.size(); ++i) {
        parts.push_back(inner().of(argument(i), fmt::format("std::get<{}>({})", i, value)));
      }
      return all(parts);
    }
    if (name == "std::chrono::duration") return of(argument(0), value + ".count()");
    if (name == "std::chrono::time_point") return of(argument(1), value + ".time_since_epoch()");
    const bool isOrdered = std::ranges::count(kOrdered, name) > 0;
    if (!isOrdered && !name.starts_with("std::unordered_")) {
      return fmt::format("cxxtract::hash_code({}, 0)", value);
    }
    if (!name.ends_with("map")) return ofEach(argument(0), value, isOrdered);
    const std::string entry = elementName();
    return walk(value, isOrdered, builder_->types.simpleSpelling(*record.type) + "::value_type",
                all({inner().of(argument(0), entry + ".first"),
                     inner().of(argument(1), entry + ".second")}));
  }

  [[nodiscard]] std::string ofEach(const Type& element, const std::string& range,
                                   bool isOrdered) const {
    return walk(range, isOrdered, builder_->types.simpleSpelling(*element.unqualified),
                inner().of(element, elementName()));
  }

  [[nodiscard]] std::string elementName() const { return fmt::format("element{}", depth_); }

  [[nodiscard]] std::string walk(const std::string& range, bool isOrdered,
                                 const std::string& element, const std::string& hash) const {
    return fmt::format("cxxtract::hash_each({}, {}, []({} const& {}) {{ return {}; }})", range,
                       isOrdered, element, elementName(), hash);
  }

  const PlanBuilder* builder_;
  int depth_;
};

}  // namespace

std::string hashCodeOf(const PlanBuilder& builder, const Record& record,
                       const std::string& object) {
  return Hasher(builder, 0).ofObject(record, object);
}

}  // namespace cxxtract
