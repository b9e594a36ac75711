#define SHOP __declspec(dllexport)
#include "shop.hpp"

int baseValue();

Label* secondLabel() {
  static Label labels[2] = {{1, 2}, {3, 400}};
  return &labels[1];
}
int labelSize() { return sizeof(Label); }

int Till::opened = 1;
Till::~Till() = default;
int Till::total() const { return baseValue(); }
