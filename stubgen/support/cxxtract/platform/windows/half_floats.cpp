// The conversions behind _Float16. GCC's take it in an integer register, where Clang does not pass
// it, so code from Clang needs these.
#ifdef __clang__

#include <bit>
#include <cstdint>

namespace {

constexpr uint16_t kSign = 0x8000;
constexpr uint16_t kInfinity = 0x7C00;
constexpr uint16_t kNotANumber = 0x7E00;
constexpr int kFractionBits = 10;

// The distance between the neighbours that have this exponent field.
double stepAt(int exponent) {
  return 0x1p-24 * static_cast<double>(uint64_t{1} << (exponent == 0 ? 0 : exponent - 1));
}

uint16_t nearestTo(double magnitude) {
  if (!(magnitude < 65520)) {
    return magnitude >= 65520 ? kInfinity : kNotANumber;
  }
  int exponent = 1;
  while (magnitude >= stepAt(exponent) * (2 << kFractionBits)) {
    ++exponent;
  }
  // The addition rounds to even. The leading one, and any carry, count up the exponent.
  const auto steps = std::bit_cast<uint64_t>(magnitude / stepAt(exponent) + 0x1p52);
  return ((exponent - 1) << kFractionBits) + static_cast<uint16_t>(steps);
}

}  // namespace

extern "C" float __extendhfsf2(_Float16 value) {
  const auto bits = std::bit_cast<uint16_t>(value);
  const int exponent = (bits & kInfinity) >> kFractionBits;
  const int fraction = bits % (1 << kFractionBits);
  double magnitude = stepAt(exponent) * (fraction + (exponent == 0 ? 0 : 1 << kFractionBits));
  if ((bits & kInfinity) == kInfinity) {
    magnitude = fraction == 0 ? __builtin_inf() : __builtin_nan("");
  }
  return static_cast<float>((bits & kSign) != 0 ? -magnitude : magnitude);
}

extern "C" _Float16 __truncdfhf2(double value) {
  const uint16_t sign = __builtin_signbit(value) ? kSign : 0;
  return std::bit_cast<_Float16>(static_cast<uint16_t>(sign | nearestTo(__builtin_fabs(value))));
}

extern "C" _Float16 __truncsfhf2(float value) { return __truncdfhf2(value); }

#endif
