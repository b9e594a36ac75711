#include "shared.hpp"

inline int guestTicket() { return ++lastTicket() * 10 + ++perThread; }
