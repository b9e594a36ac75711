#pragma once

namespace stats {

/// The mean of the values added so far.
class RunningMean {
 public:
  void add(double value);
  double mean() const { return mean_; }

 private:
  long count_ = 0;
  double mean_ = 0;
};

}  // namespace stats
