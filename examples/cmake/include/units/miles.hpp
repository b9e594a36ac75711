#pragma once

inline constexpr double kMile = 1.609344;
