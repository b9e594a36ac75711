int seeded(void);
int unbound(void);
int plugin_main(void) { return seeded() + unbound(); }
