#pragma once

#include <string>

inline std::string greet(const std::string& name) { return "Hello, " + name; }
