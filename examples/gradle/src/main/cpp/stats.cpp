#include "stats.hpp"

void stats::RunningMean::add(double value) { mean_ += (value - mean_) / ++count_; }
