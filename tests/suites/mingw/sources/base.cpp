int baseValue() { return 1000; }
