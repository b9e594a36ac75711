#include "mapping/callbacks/virtuals.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace cxxtract {
namespace {

std::string signatureKey(const Function& function) {
  std::string key = fmt::format("{} {} {} {}", function.callee, function.isConst,
                                static_cast<int>(function.refQualifier), function.isVariadic);
  for (const Parameter& parameter : function.parameters) key += ';' + parameter.type->spelling;
  return key;
}

class VirtualFinder {
 public:
  std::vector<Virtual> find(const Record& record) {
    visit(record, true, {});
    std::vector<Virtual> virtuals;
    for (const std::string& key : order_) {
      Virtual found = describe(declared_.at(key));
      if (!found.overrider->isFinal) virtuals.push_back(std::move(found));
    }
    return virtuals;
  }

 private:
  /// A function in one subobject. `below` are the classes on the way to it.
  struct Occurrence {
    const Function* function;
    bool isReachable;
    std::set<const Record*> below;
  };

  void visit(const Record& record, bool isReachable, const std::set<const Record*>& below) {
    std::set<const Record*> onward = below;
    onward.insert(&record);
    for (const Base& base : record.bases) {
      const bool isOpen = isReachable && base.access != Access::Private;
      if (!base.isVirtual) {
        visit(*base.record, isOpen, onward);
        continue;
      }
      sharers_[base.record].insert(onward.begin(), onward.end());
      if (virtualBases_.insert(base.record).second) visit(*base.record, isOpen, onward);
    }
    for (const Function* function : record.functions) {
      if (!function->isVirtual || function->isInherited) continue;
      std::vector<Occurrence>& known = declared_[signatureKey(*function)];
      if (known.empty()) order_.push_back(signatureKey(*function));
      known.push_back({function, isReachable, below});
    }
  }

  /// Whether a class derives from the subobject that has this occurrence.
  [[nodiscard]] bool isBelow(const Record* derived, const Occurrence& occurrence) const {
    const auto shares = [&](const Record* base) {
      const auto found = sharers_.find(base);
      return found != sharers_.end() && found->second.contains(derived);
    };
    return occurrence.below.contains(derived) || shares(occurrence.function->parent) ||
           std::ranges::any_of(occurrence.below, shares);
  }

  [[nodiscard]] Virtual describe(const std::vector<Occurrence>& all) const {
    Virtual found;
    size_t overriders = 0;
    for (const Occurrence& occurrence : all) {
      found.replaced.push_back(occurrence.function);
      if (std::ranges::any_of(all, [&](const Occurrence& other) {
            return isBelow(other.function->parent, occurrence);
          })) {
        continue;
      }
      if (found.overrider == nullptr || occurrence.function->isFinal) {
        found.overrider = occurrence.function;
      }
      found.isPure = found.isPure || occurrence.function->isPure;
      found.hasFallback = ++overriders == 1 && occurrence.isReachable && !found.isPure;
    }
    return found;
  }

  std::vector<std::string> order_;
  std::map<std::string, std::vector<Occurrence>> declared_;
  std::set<const Record*> virtualBases_;
  std::map<const Record*, std::set<const Record*>> sharers_;  // of each virtual base
};

}  // namespace

std::vector<Virtual> virtualsOf(const Record& record) { return VirtualFinder().find(record); }

}  // namespace cxxtract
