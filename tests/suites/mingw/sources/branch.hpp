#pragma once
#include "shop.hpp"

inline std::string mottoOfBranch() { return motto(); }
inline int ticketsOfBranch() { return tickets.size(); }
