#include "metadata/platforms/merged_plan.h"

#include "metadata/names/java_index.h"
#include "metadata/platforms/merged_classes.h"
#include "metadata/platforms/merged_report.h"
#include "metadata/platforms/name_aligner.h"
#include "metadata/platforms/widening.h"

namespace cxxtract {
namespace {

/// A name has the meaning of the first platform that has it, and is gone only if none does.
PlannedNames mergeNames(const std::vector<PlatformPlan>& plans) {
  // The first plan was made with all the earlier names.
  const PlannedNames& first = plans.front().plan.names;
  PlannedNames names{.all = liveNamesOf(plans)};
  names.all.insert(first.all.begin(), first.all.end());
  for (const std::string& java : first.removed) {
    if (names.all.at(java).isRemoved) names.removed.push_back(java);
  }
  for (const PlatformPlan& each : plans) append(names.changed, each.plan.names.changed);
  return names;
}

}  // namespace

Plan mergePlans(const std::vector<PlatformPlan>& plans) {
  const Plan& first = plans.front().plan;
  Platforms platforms;
  for (const PlatformPlan& each : plans) platforms.push_back({each.platform, each.plan.classes});
  widenIntegers(platforms);
  return {.name = first.name,
          .javaPackage = first.javaPackage,
          .requiredModules = first.requiredModules,
          .classes = mergeClasses(std::move(platforms)),
          .report = mergeReports(plans),
          .names = mergeNames(plans)};
}

Plan viewOf(const Plan& merged, const Plan& own) {
  Plan view{
      .name = own.name, .javaPackage = own.javaPackage, .requiredModules = own.requiredModules};
  const JavaIndex index(merged.classes);
  for (const JavaClass& type : own.classes) {
    JavaClass& seen = view.classes.emplace_back(*index.find(type.name));
    seen.cppName = type.cppName;
    seen.annotations = type.annotations;
  }
  return view;
}

}  // namespace cxxtract
