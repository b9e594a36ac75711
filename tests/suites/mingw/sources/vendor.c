int _fltused;
int vendor_count = 40;
int vendor_next(void) { return ++vendor_count; }
int vendor_by_ordinal(int value) { return -value; }
long double vendor_half(long double value) { return value / 2; }
