// Public inheritance among the classes of an API.
#pragma once

#include <functional>
#include <set>
#include <unordered_map>
#include <vector>

#include "model/api.h"

namespace cxxtract {

class Hierarchy {
 public:
  explicit Hierarchy(const Api& api);

  /// The direct public bases that become superinterfaces.
  [[nodiscard]] static std::vector<Base> supers(const Record& record);
  [[nodiscard]] const std::vector<const Record*>& subclasses(const Record& record) const;

  /// Both of these include the class itself, and come in a repeatable order.
  [[nodiscard]] static std::vector<const Record*> ancestors(const Record& record);
  [[nodiscard]] std::vector<const Record*> descendants(const Record& record) const;

  /// Through public bases, standard ones too. A class is its own base.
  [[nodiscard]] static bool isBaseOf(const Record& base, const Record& derived);

  /// Every record, each after its bases.
  [[nodiscard]] const std::vector<const Record*>& basesFirst() const { return basesFirst_; }

  /// The classes that can carry a generic interface such as Comparable: those with the trait and
  /// no base that has it, unless a subclass would get it from two of them.
  [[nodiscard]] std::set<const Record*> topmost(
      const std::function<bool(const Record&)>& hasTrait) const;

 private:
  void add(const Record& record);

  std::vector<const Record*> basesFirst_;
  std::unordered_map<const Record*, std::vector<const Record*>> subclasses_;
};

}  // namespace cxxtract
