#include "parts.hpp"

#if EDITION != 4
int ownEdition() { return EDITION; }
#endif

Account::~Account() = default;
#if EDITION == 3
int Account::fee() { return 3; }
#endif
int Account::balance() { return 1; }
int Account::limit() { return 2; }

Account* nextAccount() { return new Account; }
