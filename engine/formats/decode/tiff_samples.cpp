#include "formats/decode/tiff_samples.hpp"

#include <tiff.h>

#include <cmath>
#include <cstring>

namespace isohull::detail {
namespace {

template <class T>
double stored_as(const std::uint8_t* row, std::size_t index, int) {
  T value;
  std::memcpy(&value, row + index * sizeof(T), sizeof(T));
  return static_cast<double>(value);
}

double stored_as_half(const std::uint8_t* row, std::size_t index, int bits) {
  constexpr int fraction_bits = 10;
  constexpr int one = 1 << fraction_bits;
  constexpr int special_exponent = 31;
  constexpr int bias = 15 + fraction_bits;
  const auto stored = static_cast<int>(stored_as<std::uint16_t>(row, index, bits));
  const int exponent = (stored >> fraction_bits) & special_exponent;
  const int fraction = stored % one;
  const double sign = stored >> (bits - 1) != 0 ? -1 : 1;
  if (exponent == special_exponent) return fraction == 0 ? sign * HUGE_VAL : std::nan("");
  return sign * std::ldexp(exponent == 0 ? fraction : one + fraction, std::max(exponent, 1) - bias);
}

/// libtiff puts whole bytes in the machine's order. Other sizes are packed with their highest bit first.
double stored_as_unsigned(const std::uint8_t* row, std::size_t index, int bits) {
  const auto size = static_cast<std::size_t>(bits);
  std::uint32_t value = 0;
  if (size % 8 == 0) {
    std::memcpy(&value, row + index * size / 8, size / 8);
    return value;
  }
  for (std::size_t bit = index * size; bit < (index + 1) * size; ++bit)
    value = value << 1 | (unsigned{row[bit / 8]} >> (7 - bit % 8) & 1);
  return value;
}

double count_of_values(int bits) { return static_cast<double>(std::uint64_t{1} << bits); }

double stored_as_signed(const std::uint8_t* row, std::size_t index, int bits) {
  const double value = stored_as_unsigned(row, index, bits);
  return value < count_of_values(bits - 1) ? value : value - count_of_values(bits);
}

}  // namespace

std::optional<TiffEncoding> TiffEncoding::find(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits == 16) return TiffEncoding(Form::real, bits, stored_as_half);
    if (bits == 32) return TiffEncoding(Form::real, bits, stored_as<float>);
    if (bits == 64) return TiffEncoding(Form::real, bits, stored_as<double>);
  }
  if (bits < 1 || bits > 32) return std::nullopt;
  if (format == SAMPLEFORMAT_INT)
    return TiffEncoding(Form::signed_integer, bits, bits == 16 ? stored_as<std::int16_t> : stored_as_signed);
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) return std::nullopt;
  if (bits == 8) return TiffEncoding(Form::unsigned_integer, bits, stored_as<std::uint8_t>);
  return TiffEncoding(Form::unsigned_integer, bits,
                      bits == 16 ? stored_as<std::uint16_t> : stored_as_unsigned);
}

SampleType TiffEncoding::type() const {
  if (!is_unsigned() || bits_ > 16) return SampleType::float32;
  return bits_ <= 8 ? SampleType::uint8 : SampleType::uint16;
}

double TiffEncoding::max_value() const {
  if (!is_unsigned()) return 0;
  return type() == SampleType::float32 ? static_cast<float>(count_of_values(bits_) - 1)
                                       : widened(count_of_values(bits_) - 1);
}

bool TiffEncoding::can_hold(double value) const {
  if (form_ == Form::real) return true;
  const double least = is_signed() ? -count_of_values(bits_ - 1) : 0;
  return value == std::floor(value) && value >= least && value < least + count_of_values(bits_);
}

double TiffEncoding::widened(double value) const {
  return bits_ < 8 && is_unsigned() ? std::floor(value * UINT8_MAX / (count_of_values(bits_) - 1)) : value;
}

}  // namespace isohull::detail
