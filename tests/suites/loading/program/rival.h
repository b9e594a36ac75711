/* Another library, with a function that the host has too. */
int seeded(void);
int rival_seeded(void);
