// The first picture of a TIFF file, through libtiff. Grey, RGB and CMYK keep their depth; libtiff turns other
// colour models into 8-bit RGBA.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <deque>

#include "formats/decode/geotiff.hpp"
#include "formats/decode/tiff_samples.hpp"
#include "pixels/filters.hpp"

namespace isohull::detail {
namespace {

/// The tag of no-data is text, which many programs round. The sum may overflow, as it does in GDAL, and so a
/// rounded greatest float still matches.
template <class Real>
bool is_near_for_gdal(Real value, Real mark) {
  return std::abs(value - mark) < 2 * std::numeric_limits<float>::epsilon() * std::abs(value + mark);
}

/// Decodes a band of rows at a time: one row of tiles, one strip, or one row of a tall strip. A strip counts
/// as a very wide tile.
class TiffDecoder final : public Decoder {
 public:
  TiffDecoder(std::FILE* file, const ImageOptions& options, std::uint64_t mask_directory = 0)
      : file_(file), tiff_(file, warnings_, mask_directory) {
    form_.set_size(tiff_.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                   tiff_.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH), options);
    if (mask_directory == 0) form_.orientation = tiff_.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    if (!form_.is_turned()) form_.georeference = georeference_of(tiff_);
    is_planar_ = tiff_.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    choose_colours(options.channel);
    choose_bands();
    if (encoding_) find_no_data();
  }

  bool has_more_pictures() const { return TIFFLastDirectory(tiff_.get()) == 0; }

  std::span<const std::uint8_t> missing_in_row() const override {
    return missing_value_ ? missing_.view(row_in_band_ * form_.columns(), form_.columns())
                          : std::span<const std::uint8_t>();
  }

  /// Any tile or strip can be read alone, but the rows of a tall strip only in order.
  Rect narrow_to(Rect needed) override {
    const auto start_of = [](int at, std::size_t size) { return at - at % static_cast<int>(size); };
    const int left = start_of(needed.x, tile_width_);
    const int top = reads_rows_ ? 0 : start_of(needed.y, band_height_);
    const int last_left = start_of(needed.x + needed.width - 1, tile_width_);
    form_.width = std::min(last_left + static_cast<int>(tile_width_), form_.width) - left;
    form_.height -= top;
    first_column_ = static_cast<std::size_t>(left);
    first_row_ = static_cast<std::size_t>(top);
    return {left, top, form_.width, form_.height};
  }

 private:
  /// It comes after the three inks that it darkens.
  static constexpr std::size_t black_ink = 3;

  int compression() const { return tiff_.tag<std::uint16_t>(TIFFTAG_COMPRESSION); }

  void choose_colours(Channel wanted) {
    auto model = tiff_.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (model == PHOTOMETRIC_YCBCR && compression() == COMPRESSION_JPEG && !is_planar_) {
      TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      model = PHOTOMETRIC_RGB;
    }
    if (model == PHOTOMETRIC_MASK) model = PHOTOMETRIC_MINISBLACK;
    is_negative_ = model == PHOTOMETRIC_MINISWHITE;
    has_inks_ = model == PHOTOMETRIC_SEPARATED;
    if (has_inks_ || model == PHOTOMETRIC_RGB) {
      choose_encoding(has_inks_ ? 4 : 3, wanted);
    } else if (is_negative_ || model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_PALETTE) {
      choose_encoding(1, wanted);
      form_.has_indices = model == PHOTOMETRIC_PALETTE && wanted == Channel::index;
      if (model == PHOTOMETRIC_PALETTE && !form_.has_indices) read_palette();
    } else {
      form_.channels = 4;
    }
  }

  void choose_encoding(std::uint16_t colours, Channel wanted) {
    constexpr std::size_t most_channels = 64;
    const int format = tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const int bits = tiff_.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    encoding_ = TiffEncoding::find(format, bits);
    stored_channels_ = tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    if (!encoding_ || stored_channels_ < colours || stored_channels_ > most_channels) {
      fail(ErrorCode::unsupported,
           fmt::format("the TIFF has {} samples of {} bits a pixel, in format {}, which isohull cannot read",
                       stored_channels_, bits, format));
    }
    colours_ = colours;
    for (std::uint16_t colour = 0; colour < colours; ++colour) used_channels_.push_back(colour);
    if (const std::optional<std::uint16_t> alpha = find_alpha(colours)) {
      used_channels_.push_back(*alpha);
    } else if (stored_channels_ > colours && wanted == Channel::alpha) {
      used_channels_.push_back(colours);
    }
    form_.channels = used_channels_.size() - (has_inks_ ? 1 : 0);
    form_.type = encoding_->type();
    form_.max_value = encoding_->max_value();
  }

  /// An extra sample may instead be a saved selection, or a further band of a scan.
  std::optional<std::uint16_t> find_alpha(std::uint16_t colours) const {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (std::uint16_t extra = 0; extra < count; ++extra) {
      const auto channel = static_cast<std::uint16_t>(stored_channels_ - count + extra);
      if (kinds[extra] != EXTRASAMPLE_UNSPECIFIED && channel >= colours) return channel;
    }
    return std::nullopt;
  }

  /// Its colours should have 16 bits, but some programs write 8.
  void read_palette() {
    if (!encoding_->is_unsigned() || encoding_->bits() > 16)
      fail(ErrorCode::unsupported,
           "the TIFF has a palette, but its samples are not whole numbers of up to 16 bits");
    if (TIFFGetField(tiff_.get(), TIFFTAG_COLORMAP, &palette_[0], &palette_[1], &palette_[2]) == 0)
      fail(ErrorCode::corrupt, "cannot decode this TIFF: its palette is missing");
    const auto has_high_bits = [this](const std::uint16_t* colours) {
      return *std::max_element(colours, colours + (1 << encoding_->bits())) > UINT8_MAX;
    };
    palette_shift_ = std::ranges::any_of(palette_, has_high_bits) ? 8 : 0;
    form_.channels += 2;
    form_.type = SampleType::uint8;
    form_.max_value = UINT8_MAX;
  }

  void choose_bands() {
    constexpr std::size_t tallest_band_of_a_strip = 256;
    const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;
    tile_width_ = is_tiled ? tiff_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : form_.columns();
    band_height_ = std::min<std::size_t>(
        tiff_.tag<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP), form_.rows());
    tiff_.check(tile_width_ > 0 && band_height_ > 0);
    if (is_tiled && compression() == COMPRESSION_JPEG)
      whole_tile_height_ = tiff_.tag<std::uint32_t>(TIFFTAG_TILELENGTH);
    PixelForm().set_size(tile_width_, std::max(band_height_, whole_tile_height_), {});
    reads_rows_ =
        encoding_ && !is_tiled && band_height_ > tallest_band_of_a_strip && compression() != COMPRESSION_JBIG;
    if (!reads_rows_) return;
    band_height_ = 1;
    // libtiff goes back to a strip's start whenever it has read from another, so each plane has its own
    // reader.
    while (is_planar_ && other_planes_.size() + 1 < used_channels_.size())
      other_planes_.emplace_back(file_, warnings_);
  }

  /// Elevation data from the SRTM mission marks its voids with the lowest 16-bit number, and has no tag for
  /// that.
  void find_no_data() {
    no_data_ = no_data_value_of(tiff_);
    if (no_data_ && !encoding_->can_hold(*no_data_)) no_data_.reset();
    if (no_data_ && encoding_->is_real() && encoding_->bits() == 32) no_data_ = static_cast<float>(*no_data_);
    missing_value_ = no_data_;
    if (!no_data_ && encoding_->is_signed() && encoding_->bits() == 16) missing_value_ = INT16_MIN;
  }

  static bool is_no_data(const TiffEncoding& encoding, double value, double mark) {
    if (value == mark) return true;
    if (!encoding.is_real() || encoding.bits() < 32) return false;
    return encoding.bits() == 32 ? is_near_for_gdal(static_cast<float>(value), static_cast<float>(mark))
                                 : is_near_for_gdal(value, mark);
  }

  const void* decode_row(std::size_t row) override {
    row_in_band_ = row % band_height_;
    if (row_in_band_ == 0) {
      const std::size_t rows = std::min(band_height_, form_.rows() - row);
      band_.resize(rows * form_.row_bytes());
      if (encoding_) {
        decode_band(first_row_ + row, rows);
      } else {
        decode_band_as_rgba(first_row_ + row, rows);
      }
    }
    return &band_[row_in_band_ * form_.row_bytes()];
  }

  void decode_band_as_rgba(std::size_t top, std::size_t rows) {
    std::array<char, 1024> problem{};
    TIFFRGBAImage image{};
    if (TIFFRGBAImageBegin(&image, tiff_.get(), /*stop on error*/ 1, problem.data()) == 0)
      fail(ErrorCode::unsupported, fmt::format("cannot decode this TIFF: {}", problem.data()));
    image.req_orientation = image.orientation;
    image.col_offset = static_cast<int>(first_column_);
    image.row_offset = static_cast<int>(top);
    const int result =
        TIFFRGBAImageGet(&image, reinterpret_cast<std::uint32_t*>(band_.data()),
                         static_cast<std::uint32_t>(form_.width), static_cast<std::uint32_t>(rows));
    TIFFRGBAImageEnd(&image);
    tiff_.check(result != 0);
    const int planes = is_planar_ ? tiff_.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1;
    for (int plane = 0; plane < planes; ++plane) {
      for (std::size_t left = 0; left < form_.columns(); left += tile_width_)
        tiff_.check_deflated(tile_at(first_column_ + left, top, static_cast<std::uint16_t>(plane)));
    }
  }

  std::uint32_t tile_at(std::size_t left, std::size_t top, std::uint16_t plane) const {
    const auto y = static_cast<std::uint32_t>(top);
    if (TIFFIsTiled(tiff_.get()) == 0) return TIFFComputeStrip(tiff_.get(), y, plane);
    return TIFFComputeTile(tiff_.get(), static_cast<std::uint32_t>(left), y, 0, plane);
  }

  /// Returns false for a tile that a sparse file leaves out.
  bool read_tile(std::size_t left, std::size_t top, std::size_t channel) {
    TiffFile& reader = channel > 0 && reads_rows_ ? other_planes_[channel - 1] : tiff_;
    TIFF* const tiff = reader.get();
    const auto size = static_cast<tmsize_t>(tile_.size());
    const auto y = static_cast<std::uint32_t>(top);
    const std::uint16_t plane = used_channels_[channel];
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const std::uint32_t number = tile_at(left, top, plane);
    if (reader.leaves_out(number)) return false;
    if (reads_rows_) {
      reader.check(TIFFScanlineSize(tiff) == size && TIFFReadScanline(tiff, tile_.data(), y, plane) == 1);
    } else {
      reader.check(
          (is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, number, tile_.data(), size) == size);
    }
    reader.check_deflated(number);
    return true;
  }

  void decode_band(std::size_t top, std::size_t rows) {
    const TiffEncoding& encoding = encoding_.value();
    const std::size_t step = is_planar_ ? 1 : stored_channels_;
    const std::size_t stride = (tile_width_ * step * static_cast<std::size_t>(encoding.bits()) + 7) / 8;
    // libjpeg notices damage only at the end of a tile, even one that reaches past the picture.
    tile_.resize(std::max(rows, whole_tile_height_) * stride);
    if (missing_value_) missing_.assign(rows * form_.columns(), 1);
    for (std::size_t left = 0; left < form_.columns(); left += tile_width_) {
      bool is_stored = false;
      for (std::size_t channel = 0; channel < used_channels_.size(); ++channel) {
        if (is_planar_ || channel == 0) is_stored = read_tile(first_column_ + left, top, channel);
        const std::size_t first = is_planar_ ? 0 : used_channels_[channel];
        for (std::size_t row = 0; row < rows; ++row) {
          for (std::size_t x = 0; x < std::min(tile_width_, form_.columns() - left); ++x) {
            const double value =
                is_stored ? encoding.read(&tile_[row * stride], x * step + first) : no_data_.value_or(0);
            const std::size_t pixel = row * form_.columns() + left + x;
            if (missing_value_ && channel < colours_ && !is_no_data(encoding, value, *missing_value_))
              missing_[pixel] = 0;
            store(pixel, channel, value);
          }
        }
      }
    }
  }

  /// `channel` counts the used ones.
  void store(std::size_t pixel, std::size_t channel, double value) {
    std::size_t at = pixel * form_.channels;
    if (palette_[0] != nullptr && channel == 0) {
      for (const std::uint16_t* colours : palette_)
        band_[at++] = static_cast<std::uint8_t>(colours[static_cast<std::size_t>(value)] >> palette_shift_);
      return;
    }
    if (!form_.has_indices) value = encoding_->widened(value);
    if (palette_[0] != nullptr) {
      band_[at + palette_.size()] = static_cast<std::uint8_t>(value * UINT8_MAX / encoding_->max_value());
      return;
    }
    at += channel;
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

  std::FILE* file_;
  TiffFile tiff_;
  std::deque<TiffFile> other_planes_;
  /// Where the rows that it gives start in the file.
  std::size_t first_column_ = 0;
  std::size_t first_row_ = 0;
  std::size_t tile_width_ = 0;
  std::size_t band_height_ = 0;
  std::size_t whole_tile_height_ = 0;
  std::size_t row_in_band_ = 0;
  std::size_t colours_ = 0;
  bool is_planar_ = false;
  bool reads_rows_ = false;
  /// Unset where libtiff converts the colours.
  std::optional<TiffEncoding> encoding_;
  std::size_t stored_channels_ = 0;
  /// The colours, and then any alpha.
  std::vector<std::uint16_t> used_channels_;
  bool is_negative_ = false;
  bool has_inks_ = false;
  std::array<const std::uint16_t*, 3> palette_{};
  int palette_shift_ = 0;
  /// The value that the file names, and the one that counts as missing.
  std::optional<double> no_data_;
  std::optional<double> missing_value_;
  Buffer<std::uint8_t> missing_;
  Buffer<std::uint8_t> tile_;
  Buffer<std::uint8_t> band_;
};

}  // namespace

std::unique_ptr<Decoder> open_tiff(std::FILE* file, const ImageOptions& options) {
  auto picture = std::make_unique<TiffDecoder>(file, options);
  if (!picture->has_more_pictures()) return picture;
  Warnings of_other_pictures;
  const std::optional<std::uint64_t> mask = TiffFile(file, of_other_pictures).find_mask();
  if (!mask) return picture;
  return apply_mask(std::move(picture), std::make_unique<TiffDecoder>(
                                            file, ImageOptions{.max_pixels = options.max_pixels}, *mask));
}

}  // namespace isohull::detail
