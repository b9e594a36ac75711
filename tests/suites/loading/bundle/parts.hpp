#pragma once

inline int& started() {
  static int count = 0;
  return count;
}

// These two are in libraries that need each other.
bool isEven(int n);
bool isOdd(int n);

int edition();
int librariesStarted();
inline int startedInline() { return started(); }
