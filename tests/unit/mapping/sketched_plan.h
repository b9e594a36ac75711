// Plans a binding of a sketch, and puts the plan in words.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "mapping/mapping.h"
#include "tests/unit/contracts/sketch.h"

namespace cxxtract {

/// The binding's package is `p`. Each query sees the plan that the API, options and facts give
/// then.
class SketchedPlan {
 public:
  explicit SketchedPlan(const std::string& text);

  /// By its signature, which has no result and no names: `Box::get(int) const`.
  Function& function(const std::string& signature);

  /// Adds the fact that the stubs of this function fail.
  void fail(const std::string& signature, SkipReason reason = SkipReason::DoesNotCompile);

  [[nodiscard]] Plan plan() const;
  [[nodiscard]] JavaClass javaClass(const std::string& path) const;
  /// `int get(long)` for each method but constructors, after `static ` where it applies.
  [[nodiscard]] std::vector<std::string> methodsOf(const std::string& path) const;
  /// By those words.
  [[nodiscard]] JavaMethod method(const std::string& path, const std::string& words) const;
  [[nodiscard]] ReportEntry entry(const std::string& signature) const;

  MappingOptions options{.name = "p", .javaPackage = "p"};
  Facts facts;

 private:
  Sketch sketch_;
};

std::string wordsFor(const JavaMethod& method);

}  // namespace cxxtract
