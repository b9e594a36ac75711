#define SHOP __declspec(dllexport)
#include "shop.hpp"

int baseValue();

int Till::opened = 1;
Till::~Till() = default;
int Till::total() const { return baseValue(); }
