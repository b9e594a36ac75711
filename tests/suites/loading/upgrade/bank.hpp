// Each macro makes a later version of the library.
#pragma once

struct Limits {
#ifdef NEW_FIELD
  long floor;
#endif
  long ceiling;
};
extern Limits limits;
extern const char release[];

class Account {
 public:
  virtual ~Account();
#ifdef NEW_METHOD
  virtual long wipe();
#endif
#ifdef SWAPPED
  virtual long debt() const;
  virtual long balance() const;
#else
  virtual long balance() const;
  virtual long debt() const;
#endif
};
Account* openAccount();

extern "C" int to_millis(int seconds);
