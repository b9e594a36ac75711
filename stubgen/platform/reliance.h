// What a binding takes for granted about its shared libraries, and checks when it loads.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace cxxtract {

struct Reliance {
  std::vector<std::string> imports;  // the packages of the bindings that it forms a program with
  std::set<std::string> symbols;     // those that the binder looks up itself
  std::set<std::string> objects;     // vtables and variables, whose layouts the headers gave
  bool isCodeRead = false;           // memory safety rests on what the libraries' code showed
};

}  // namespace cxxtract
