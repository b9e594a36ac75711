/* The large array needs MSVC's stack probe and its cookie. */
int vendor_static(int index, double scale) {
  volatile char large[20000];
  large[index] = 3;
  return (int)(large[index] * scale);
}
