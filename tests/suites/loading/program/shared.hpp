#pragma once

inline int& lastTicket() {
  static int last = 0;
  return last;
}
inline thread_local int perThread = 0;
