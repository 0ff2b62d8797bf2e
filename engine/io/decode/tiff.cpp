// The first picture of a TIFF file, through libtiff. Grey, RGB and CMYK keep their depth; libtiff turns other
// colour models into 8-bit RGBA.
#include <array>
#include <cmath>
#include <cstring>

#include "io/decode/decoder.hpp"
#include "io/decode/tiff_file.hpp"

namespace isohull::detail {
namespace {

template <class T>
double stored_as(const std::uint8_t* row, std::size_t index) {
  T value;
  std::memcpy(&value, row + index * sizeof(T), sizeof(T));
  return static_cast<double>(value);
}

double stored_as_half(const std::uint8_t* row, std::size_t index) {
  const auto bits = static_cast<int>(stored_as<std::uint16_t>(row, index));
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double size = exponent == 31  ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

template <std::size_t Bits>
double stored_as_bits(const std::uint8_t* row, std::size_t index) {
  unsigned value = 0;
  for (std::size_t bit = index * Bits; bit < (index + 1) * Bits; ++bit)
    value = value << 1 | (unsigned{row[bit / 8]} >> (7 - bit % 8) & 1);
  return Bits < 8 ? value * 255 / ((1U << Bits) - 1) : value;
}

struct Encoding {
  int format;
  int bits;
  double (*read)(const std::uint8_t* row, std::size_t index);
  SampleType type;
  double max_value;
};

constexpr auto encodings = std::to_array<Encoding>({
    {SAMPLEFORMAT_UINT, 1, stored_as_bits<1>, SampleType::uint8, 255},
    {SAMPLEFORMAT_UINT, 2, stored_as_bits<2>, SampleType::uint8, 255},
    {SAMPLEFORMAT_UINT, 4, stored_as_bits<4>, SampleType::uint8, 255},
    {SAMPLEFORMAT_UINT, 8, stored_as<std::uint8_t>, SampleType::uint8, 255},
    {SAMPLEFORMAT_UINT, 10, stored_as_bits<10>, SampleType::uint16, 1023},
    {SAMPLEFORMAT_UINT, 12, stored_as_bits<12>, SampleType::uint16, 4095},
    {SAMPLEFORMAT_UINT, 14, stored_as_bits<14>, SampleType::uint16, 16383},
    {SAMPLEFORMAT_UINT, 16, stored_as<std::uint16_t>, SampleType::uint16, 65535},
    {SAMPLEFORMAT_UINT, 32, stored_as<std::uint32_t>, SampleType::float32, 4294967296.0},
    {SAMPLEFORMAT_INT, 8, stored_as<std::int8_t>, SampleType::float32, 0},
    {SAMPLEFORMAT_INT, 16, stored_as<std::int16_t>, SampleType::float32, 0},
    {SAMPLEFORMAT_INT, 32, stored_as<std::int32_t>, SampleType::float32, 0},
    {SAMPLEFORMAT_IEEEFP, 16, stored_as_half, SampleType::float32, 0},
    {SAMPLEFORMAT_IEEEFP, 32, stored_as<float>, SampleType::float32, 0},
    {SAMPLEFORMAT_IEEEFP, 64, stored_as<double>, SampleType::float32, 0},
});

/// Decodes a band of rows at a time: one strip, or one row of tiles. A strip counts as a very wide tile.
class TiffDecoder final : public Decoder {
 public:
  TiffDecoder(std::FILE* file, const ImageOptions& options) : tiff_(file) {
    form_.set_size(tiff_.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                   tiff_.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH), options);
    form_.orientation = tiff_.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;
    tile_width_ = is_tiled ? tiff_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : form_.columns();
    band_height_ = std::min<std::size_t>(
        tiff_.tag<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP), form_.rows());
    tiff_.check(tile_width_ > 0 && band_height_ > 0);
    PixelForm().set_size(tile_width_, band_height_, {});
    const auto model = tiff_.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    is_negative_ = model == PHOTOMETRIC_MINISWHITE;
    has_inks_ = model == PHOTOMETRIC_SEPARATED;
    if (is_negative_ || has_inks_ || model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_RGB ||
        model == PHOTOMETRIC_PALETTE) {
      choose_encoding(has_inks_ ? 4 : model == PHOTOMETRIC_RGB ? 3 : 1, options.channel);
      if (model == PHOTOMETRIC_PALETTE) read_palette();
    } else {
      form_.channels = 4;
    }
  }

 private:
  void choose_encoding(std::size_t colours, Channel wanted) {
    const int format = tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const int bits = tiff_.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const Encoding& known : encodings) {
      if (known.bits == bits && known.format == (format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format))
        encoding_ = &known;
    }
    stored_channels_ = tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (encoding_ == nullptr || stored_channels_ < colours || stored_channels_ > 64) {
      fail(ErrorCode::unsupported,
           fmt::format("the TIFF has {} samples of {} bits a pixel, in format {}, which isohull cannot read",
                       stored_channels_, bits, format));
    }
    const bool has_alpha =
        stored_channels_ > colours && (wanted == Channel::alpha || calls_extra_sample_alpha());
    used_channels_ = colours + (has_alpha ? 1 : 0);
    form_.channels = used_channels_ - (has_inks_ ? 1 : 0);
    form_.type = encoding_->type;
    form_.max_value = encoding_->max_value;
  }

  /// An extra sample may instead be a saved selection, or a further band of a scan.
  bool calls_extra_sample_alpha() const {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    return count > 0 && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
  }

  void read_palette() {
    tiff_.check(encoding_->type == SampleType::uint8 &&
                TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &palette_[0], &palette_[1], &palette_[2]) != 0);
    form_.channels += 2;
  }

  const void* decode_row(std::size_t row) override {
    if (row % band_height_ == 0) {
      const std::size_t rows = std::min(band_height_, form_.rows() - row);
      band_.resize(rows * form_.row_bytes());
      encoding_ != nullptr ? decode_band(row, rows) : decode_band_as_rgba(row, rows);
    }
    return &band_[row % band_height_ * form_.row_bytes()];
  }

  void decode_band_as_rgba(std::size_t top, std::size_t rows) {
    std::array<char, 1024> problem{};
    TIFFRGBAImage image{};
    if (TIFFRGBAImageBegin(&image, tiff_.get(), /*stop on error*/ 1, problem.data()) == 0)
      fail(ErrorCode::unsupported, fmt::format("cannot decode this TIFF: {}", problem.data()));
    image.req_orientation = image.orientation;
    image.row_offset = static_cast<int>(top);
    const int result = TIFFRGBAImageGet(&image, reinterpret_cast<std::uint32_t*>(band_.data()), image.width,
                                        static_cast<std::uint32_t>(rows));
    TIFFRGBAImageEnd(&image);
    tiff_.check(result != 0);
  }

  void read_tile(std::size_t left, std::size_t top, std::uint16_t plane) {
    TIFF* const tiff = tiff_.get();
    const auto size = static_cast<tmsize_t>(tile_.size());
    const auto x = static_cast<std::uint32_t>(left);
    const auto y = static_cast<std::uint32_t>(top);
    const tmsize_t given =
        TIFFIsTiled(tiff) != 0
            ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), tile_.data(), size)
            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), tile_.data(), size);
    tiff_.check(given == size);
  }

  void decode_band(std::size_t top, std::size_t rows) {
    const bool is_planar = tiff_.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t step = is_planar ? 1 : stored_channels_;
    const std::size_t stride = (tile_width_ * step * static_cast<std::size_t>(encoding_->bits) + 7) / 8;
    tile_.resize(rows * stride);
    for (std::size_t left = 0; left < form_.columns(); left += tile_width_) {
      for (std::uint16_t channel = 0; channel < static_cast<std::uint16_t>(used_channels_); ++channel) {
        if (is_planar || channel == 0) read_tile(left, top, channel);
        for (std::size_t row = 0; row < rows; ++row) {
          for (std::size_t x = 0; x < std::min(tile_width_, form_.columns() - left); ++x)
            store(row * form_.columns() + left + x, channel,
                  encoding_->read(&tile_[row * stride], x * step + (is_planar ? 0 : channel)));
        }
      }
    }
  }

  void store(std::size_t pixel, std::size_t channel, double value) {
    std::size_t at = pixel * form_.channels + channel;
    if (palette_[0] != nullptr && channel == 0) {
      const int index = static_cast<int>(value) >> (8 - encoding_->bits);
      for (const std::uint16_t* colours : palette_)
        band_[at++] = static_cast<std::uint8_t>(colours[index] >> 8);
      return;
    }
    if (palette_[0] != nullptr) at += 2;
    const double white = std::max(form_.max_value, 1.0);
    if ((is_negative_ && channel == 0) || (has_inks_ && channel <= black_ink)) value = white - value;
    with_type(form_.type, [&]<class T>(T) {
      T* const samples = reinterpret_cast<T*>(band_.data());
      if (!has_inks_ || channel != black_ink) {
        samples[has_inks_ && channel > black_ink ? at - 1 : at] = static_cast<T>(value);
        return;
      }
      for (T& colour : std::span(samples + at - black_ink, black_ink))
        colour = static_cast<T>(colour * value / white);
    });
  }

  /// It comes after the three inks that it darkens.
  static constexpr std::size_t black_ink = 3;

  TiffFile tiff_;
  std::size_t tile_width_;
  std::size_t band_height_;
  /// Null where libtiff converts the colours.
  const Encoding* encoding_ = nullptr;
  std::size_t stored_channels_ = 0;
  std::size_t used_channels_ = 0;
  bool is_negative_ = false;
  bool has_inks_ = false;
  std::array<const std::uint16_t*, 3> palette_{};
  Buffer<std::uint8_t> tile_;
  Buffer<std::uint8_t> band_;
};

}  // namespace

std::unique_ptr<Decoder> open_tiff(std::FILE* file, const ImageOptions& options) {
  return std::make_unique<TiffDecoder>(file, options);
}

}  // namespace isohull::detail
