// The ways that a TIFF stores one sample.
#pragma once

#include <optional>

#include "formats/decode/decoder.hpp"

namespace isohull::detail {

class TiffEncoding {
 public:
  /// `format` is that of the tag SampleFormat. Nothing if it is not an integer of 1 to 32 bits, or a float of
  /// 16, 32 or 64.
  static std::optional<TiffEncoding> find(int format, int bits);

  int bits() const { return bits_; }
  bool is_unsigned() const { return form_ == Form::unsigned_integer; }
  bool is_signed() const { return form_ == Form::signed_integer; }
  bool is_real() const { return form_ == Form::real; }
  /// What holds the samples once they are decoded.
  SampleType type() const;
  /// As in PixelForm.
  double max_value() const;
  /// Whether a sample can have this value.
  bool can_hold(double value) const;

  /// From a row as libtiff gives it.
  double read(const std::uint8_t* row, std::size_t index) const { return read_(row, index, bits_); }
  /// Under 8 bits are stretched to 8.
  double widened(double value) const;

 private:
  enum class Form { unsigned_integer, signed_integer, real };
  using Reader = double (*)(const std::uint8_t* row, std::size_t index, int bits);

  TiffEncoding(Form form, int bits, Reader reader) : form_(form), bits_(bits), read_(reader) {}

  Form form_;
  int bits_;
  Reader read_;
};

}  // namespace isohull::detail
