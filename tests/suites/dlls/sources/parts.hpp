// front.dll has these. It needs edition.dll, of which there are several builds.
#pragma once

int edition();
int countInLibrary();

inline int countInStubs() {
  static int count = 0;
  return ++count;
}

// Of edition.dll.
struct Account {
  virtual ~Account();
#if EDITION == 3
  virtual int fee();
#endif
  virtual int balance();
  virtual int limit();
};

// Only its code shows that Java owns the result.
Account* nextAccount();

// Calls back from DllMain, as a thread ends.
void whenAThreadEnds(void (*callback)());

// A static destructor prints a line, and a later one waits for a mutex that a thread never gives up.
void stallAtExit();

// Of universal.dll, which has the C runtime of Visual C++.
extern "C" int failWith(int number);
extern "C" const char* greeting();
