// Files that are one array of numbers: NumPy's .npy, and the heights of SRTM's .hgt.
#include <fmt/ranges.h>
#include <tiff.h>

#include <climits>
#include <cmath>
#include <cstring>

#include "formats/decode/tiff_samples.hpp"
#include "pixels/filters.hpp"
#include "platform/file.hpp"
#include "text/npy_header.hpp"

namespace isohull::detail {
namespace {

/// An array's numbers, as NumPy describes them.
struct Element {
  /// 'b' for a truth value, 'u' or 'i' for a whole number, or 'f'.
  char kind = 'u';
  std::size_t size = 1;
  bool is_big_endian = false;
};

class ArrayDecoder final : public Decoder {
 public:
  /// `shape` has the size, the channels and the orientation.
  ArrayDecoder(std::FILE* file, const PixelForm& shape, Element element) : file_(file), element_(element) {
    const int format = element.kind == 'f'   ? SAMPLEFORMAT_IEEEFP
                       : element.kind == 'i' ? SAMPLEFORMAT_INT
                                             : SAMPLEFORMAT_UINT;
    encoding_ = TiffEncoding::find(format, static_cast<int>(CHAR_BIT * element.size));
    form_ = shape;
    form_.type = encoding_ ? encoding_->type() : SampleType::float32;
    form_.max_value = 0;
    const std::uint64_t start = position_in(file);
    const std::size_t row_size = form_.columns() * form_.channels * element.size;
    if (length_of(file) < start + row_size * form_.rows())
      fail(ErrorCode::corrupt, "the file is truncated: rows are missing");
    seek(file, start);
    stored_.resize(row_size);
    row_.resize(form_.row_bytes());
  }

 private:
  double value_at(std::size_t index) const {
    if (element_.kind == 'b') return stored_[index] != 0 ? 1 : 0;
    if (encoding_) return encoding_->read(stored_.data(), index);
    std::int64_t whole = 0;
    std::memcpy(&whole, &stored_[index * sizeof(whole)], sizeof(whole));
    return element_.kind == 'i' ? static_cast<double>(whole)
                                : static_cast<double>(static_cast<std::uint64_t>(whole));
  }

  const void* decode_row(std::size_t) override {
    if (std::fread(stored_.data(), 1, stored_.size(), file_) < stored_.size())
      require(short_read(file_, "rows are missing"));
    for (auto* at = stored_.begin(); element_.is_big_endian && at != stored_.end(); at += element_.size)
      std::reverse(at, at + element_.size);
    with_type(form_.type, [&]<class T>(T) {
      for (std::size_t index = 0; index < form_.columns() * form_.channels; ++index)
        reinterpret_cast<T*>(row_.data())[index] = static_cast<T>(value_at(index));
    });
    return row_.data();
  }

  std::FILE* file_;
  Element element_;
  /// Unset for whole numbers of 64 bits, which a TIFF cannot have.
  std::optional<TiffEncoding> encoding_;
  Buffer<std::uint8_t> stored_;
  Buffer<std::uint8_t> row_;
};

Element npy_element(const std::string& code) {
  for (const std::string_view known :
       {"b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"}) {
    if (code.size() == 1 + known.size() && code.ends_with(known))
      return {known[0], static_cast<std::size_t>(known[1] - '0'), code[0] == '>'};
  }
  fail(ErrorCode::unsupported, "the array must hold truth values, whole numbers or floats, not " + code);
}

}  // namespace

std::unique_ptr<Decoder> open_npy(std::FILE* file, const ImageOptions& options) {
  constexpr int transposed = 5;
  constexpr std::uint64_t most_channels = 4;
  const NpyHeader header = read_npy_header(file);
  const Element element = npy_element(header.type);
  std::vector<std::uint64_t> sides = header.shape;
  if (sides.size() == 2) sides.push_back(1);
  if (sides.size() != 3 || sides[2] < 1 || sides[2] > most_channels)
    fail(ErrorCode::unsupported,
         fmt::format("the array's shape must be (height, width) or (height, width, 1 to 4), not ({})",
                     fmt::join(header.shape, ", ")));
  PixelForm form{.channels = sides[2], .values = Values::of_array};
  if (header.is_by_columns) {
    if (form.channels > 1)
      fail(ErrorCode::unsupported,
           "an array of colours must be in C order; save numpy.ascontiguousarray of it");
    std::swap(sides[0], sides[1]);
    form.orientation = transposed;
  }
  form.set_size(sides[1], sides[0], options);
  return std::make_unique<ArrayDecoder>(file, form, element);
}

std::unique_ptr<Decoder> open_hgt(std::FILE* file, const ImageOptions& options) {
  constexpr Element height{'i', sizeof(std::int16_t), true};
  const std::uint64_t length = length_of(file);
  const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(length) / height.size));
  PixelForm form{.values = Values::heights};
  form.set_size(side, side, options);
  if (options.raw_width > 0)
    form.set_size(static_cast<std::uint64_t>(options.raw_width),
                  static_cast<std::uint64_t>(options.raw_height), options);
  if (form.columns() * form.rows() * height.size != length) {
    fail(ErrorCode::corrupt, fmt::format("the file has {} bytes, so it is truncated, or not a square of "
                                         "16-bit heights; --size WxH names another shape",
                                         length));
  }
  return mark_no_data(std::make_unique<ArrayDecoder>(file, form, height), INT16_MIN);
}

}  // namespace isohull::detail
