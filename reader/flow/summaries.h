// Makes each function's summary when it is first needed, within limits that count steps.
#pragma once

#include <map>
#include <vector>

#include "reader/flow/walk.h"
#include "reader/program/classes.h"

namespace cxxtract::reader {

class Summaries {
 public:
  Summaries(const Program& program, const Convention& convention);

  /// `virtualClass` is empty, or as in CodeQuestion.
  Summary of(Location function, const std::string& virtualClass);

 private:
  static constexpr size_t kSettled = ~size_t{0};

  struct Question {
    Location function;
    ConstantArguments constants;

    auto operator<=>(const Question&) const = default;
  };

  struct Known {
    Summary summary;
    int depth = -1;         // how many levels of calls were followed
    size_t steps = 0;       // in the function itself
    bool isCut = false;     // more would show more
    bool isActive = false;  // it is being made, and `summary` is what is assumed so far
    bool isRecursive = false;
    /// The outermost active function whose assumed summary it rests on, by its level.
    size_t restsOn = kSettled;
  };

  /// What the summaries that a function has used rest on.
  struct Reliance {
    bool isCut = false;
    size_t restsOn = kSettled;
  };

  const Summary& of(Pointer function, ConstantArguments constants, int depth, Reliance& reliance);
  const Summary& answer(const Question& question, int depth, Reliance& reliance);
  Summary ofOverriders(const std::string& className, std::int32_t offset);
  void make(const Question& question, int depth, Known& known);
  WalkResult walkOnce(const Question& question, int depth, Reliance& reliance,
                      llvm::function_ref<const Summary&(std::int32_t)> ofOverriders = nullptr);

  const Program& program_;
  const Convention& convention_;
  Classes classes_;
  Constants constants_;
  Summary unknown_;
  std::map<Question, Known> known_;
  std::vector<Known*> provisional_;  // those that rest on an assumption
  size_t level_ = 0;
  size_t steps_ = 0;
  size_t stepLimit_ = 0;
};

}  // namespace cxxtract::reader
